//! Follows one way through the `if` blocks of a level's script, so that its outcomes are not mixed.

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Taken,
    /// No branch has been taken yet.
    Waiting,
    /// An earlier branch was taken, or the block lies in one that was not.
    Passed,
}

/// The blocks that are open, outermost first.
#[derive(Default)]
pub struct Branches(Vec<Block>);

impl Branches {
    /// Whether a statement at this point is carried out.
    pub fn is_live(&self) -> bool {
        self.0.last().is_none_or(|&block| block == Block::Taken)
    }

    pub fn open(&mut self, holds: bool) {
        self.0.push(match (self.is_live(), holds) {
            (false, _) => Block::Passed,
            (true, true) => Block::Taken,
            (true, false) => Block::Waiting,
        });
    }

    /// An `elseif`, or an `else`, which always holds.
    pub fn otherwise(&mut self, holds: bool) {
        if let Some(block) = self.0.last_mut() {
            *block = match (*block, holds) {
                (Block::Waiting, true) => Block::Taken,
                (Block::Waiting, false) => Block::Waiting,
                _ => Block::Passed,
            };
        }
    }

    pub fn close(&mut self) {
        self.0.pop();
    }

    /// Takes in a word of Lua. `holds` is asked if the word starts a condition.
    pub fn follow_lua(&mut self, word: &str, holds: impl FnOnce() -> bool) {
        match word {
            "if" => self.open(holds()),
            "elseif" => self.otherwise(holds()),
            "else" => self.otherwise(true),
            "do" | "function" => self.open(true),
            "end" => self.close(),
            _ => {}
        }
    }
}
