//! Crawl's vaults, against the rules of its syntax.

use super::*;

/// A vault of one row, beside the way in.
fn vault(header: &str, row: &str) -> Map {
    read(&format!("NAME: test\n{header}\nMAP\n@{}\n.{row}\nENDMAP", ".".repeat(row.len())))
}

/// What the row becomes.
fn outcome(header: &str, row: &str) -> String {
    let map = vault(header, row);
    map.standard_rows(&map.blueprint.figures)[1][1..].replace(',', ".")
}

#[test]
fn weights_gear_and_unmapped_glyphs_are_read_as_crawl_reads_them() {
    for (file, expected) in [
        ("crawl-subst.des", "#######/#@....#/#.....#/#######"),
        ("crawl-unarmed.des", "#######/#@.e.e#/###'###/#.....#/#######"),
        ("crawl-weights.des", "#########/#@...e.e#/#.......#/#.......#/#########"),
    ] {
        let map = EASILY_MISREAD.open(file, "", None).unwrap();
        assert_eq!(picture(&map), expected, "{file}");
        assert!(asked(&map).is_empty(), "{file}");
    }
}

#[test]
fn each_directive_takes_its_likeliest_side() {
    for (header, row, expected) in [
        ("SUBST: a=x,b=1", "ab", "#e"),
        ("SUBST: a = .:15 1 2", "a", "e"),
        ("SUBST: a = x:15 . 1", "a", "."),
        ("SUBST: a = b\nSUBST: b = m", "ab", "\"\""),
        ("SUBST: a = 1\nMONS: nothing", "a", "."),
        ("SUBST: a = x, \\\n  q = w", "aq", "#="),
        ("SUBST: a = x\nCLEAR: x", "axc", "  #"),
        ("NSUBST: a = 1:+ / *:x", "aaa", "#+#"),
        ("NSUBST: x = 1 / 2=m / x", "xxxxxxx", "#\"#e#\"#"),
        ("NSUBST: ab = 9:1 / *:x", "ab", "ee"),
        ("MONS: plant w:1 / orc, orc weight:1 / bush\nMONS: orc att:friendly", "1234", "e..e"),
        ("MONS: orc tile:mons_plant ; nothing", "1", "e"),
        ("KMONS: x = orc, plant\nKMONS: c = nothing", "xc", "e."),
        ("KITEM: 1x = gold", "1x", ".."),
        ("KFEAT: 1 = shallow_water\nKFEAT: q = w\nKMONS: q = eel", "1q", ".="),
        ("KFEAT: q = w:1 floor / w:30 closed_clear_door\nKFEAT: r = mimic:3 G", "qr", "+="),
        ("KFEAT: q = any shop name:Old_wall", "q", "."),
        (": subst(\"a = x\")\n: kmons('q = orc')", "aq", "#e"),
        (
            ": if crawl.coinflip() then\nMONS: orc\n: else\nMONS: plant\n: end\nMONS: rat",
            "12",
            "ee",
        ),
        (": if crawl.one_chance_in(9) then\nSUBST: a = x\n: else\nSUBST: a = 1\n: end", "a", "e"),
    ] {
        assert_eq!(outcome(header, row), expected, "{header}");
    }
}

#[test]
fn a_glyph_that_may_well_block_the_way_is_asked_about() {
    for (header, expected) in [
        ("SUBST: a = .x", &["a"][..]),
        ("KFEAT: a = floor / tree", &["a"]),
        ("SUBST: a = .:99 x:1", &[]),
        (": set_up_somewhere_else(_G)", &["a"]),
    ] {
        assert_eq!(asked(&vault(header, "a1")), expected, "{header}");
    }
    let unfilled = vault("SUBVAULT: A : rooms", "A1");
    assert!(unfilled.warnings()[0].message.contains("subvault"));
}

#[test]
fn a_vault_that_asks_for_endless_work_is_refused() {
    let text = format!("NAME: a\n{}MAP\n@1\nENDMAP", "SUBST: a = b\n".repeat(3000));
    assert!(Map::from_bytes(text.as_bytes()).unwrap_err().message.contains("too many"));
}
