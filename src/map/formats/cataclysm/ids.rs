//! What Cataclysm's terrain and furniture are in this game, by the words of their ids.
//!
//! What Cataclysm lets one clamber over, such as a railing or a window frame, blocks the way here.

use crate::map::Meaning::{self, *};
use serde_json::Value;

/// The first that fits wins.
const TERRAIN: [(&str, Meaning); 10] = [
    ("floor roof dirtfloor bridge pontoon stairs ladder pit monkey manhole gutter golf", Floor),
    ("control controls gates half halfway railing guardrail signal crossbuck", Cover),
    (
        "door rdoor mdoor secretdoor gate chaingate fencegate portcullis resin_hole_c resin_hole_o",
        Door,
    ),
    ("window curtains glass bars porthole", Window),
    ("wall ponywall card intercom shutter embrasure loophole", Wall),
    (
        "young shrub underbrush grass groundcover soil dirt sand mud clay moss pavement sidewalk zebra \
         railroad claymound dirtmound sandmound sandbox fungus marloss woodchips trunk stump grave",
        Ground,
    ),
    ("rock tree column support palisade paper wax cage barndoor", Wall),
    (
        "fence chainfence dp lava pump tank console vat generator atm machine machinery pipe heavy radio \
         missile switchgear centrifuge backboard trans arrest brkr nanofab recycler rootcellar sai disc \
         vendor dispenser",
        Cover,
    ),
    ("air null hole", Void),
    (
        "carpet linoleum concrete thconc dock conveyor elevator grate platform ramp slope slide sewage \
         water swater bed light well shelter frame dirtmoundfloor",
        Floor,
    ),
];

/// The same for furniture. Any that is not here can be walked over.
const FURNITURE: [(&str, Meaning); 5] = [
    ("groundsheet butcher smoking short couch", Floor),
    ("wall", Wall),
    ("door", Door),
    (
        "bookcase dresser wardrobe locker rack shelf crate safe gunsafe fridge washer dryer dishwasher \
         vending server machine statue forge kiln tank keg chest coffin console barricade sandbag earthbag \
         heater furnace large hedge GC HPLC MS NMR ASRG air pod alien_table anesthetic anvil arcfurnace_empty \
         autodoc bandsaw birdbath bulletin booster centrifuge rail pole dialysis dive press microscope \
         entertainment hood mass tangle fvat gazing generator glass_cabinet monument lathe mitresaw planer \
         punching recycle clothesline satellite satelitte speaker still street traffic ventilator purifier",
        Cover,
    ),
    ("bed bunkbed", Bed),
];

/// None for an id with no word that is known.
pub fn terrain(id: &str) -> Option<Meaning> {
    by_word(&TERRAIN, id)
}

/// None for what is only walked over.
pub fn furniture(id: &str) -> Option<Meaning> {
    by_word(&FURNITURE, id).filter(|&meaning| meaning != Floor)
}

fn by_word(table: &[(&str, Meaning)], id: &str) -> Option<Meaning> {
    let framed = format!("_{id}_");
    let has = |word: &str| framed.contains(&format!("_{word}_"));
    match table.iter().find(|entry| entry.0.split(' ').any(has))?.1 {
        Door if has("o") || has("frame") => Some(OpenDoor),
        meaning => Some(meaning),
    }
}

/// An id may be one of a weighted list, or follow from a parameter, which then has its fallback.
pub fn likeliest(value: &Value) -> Option<&str> {
    match value {
        Value::String(id) => Some(id),
        Value::Array(options) => {
            let weight = |option: &&Value| option[1].as_u64().unwrap_or(1);
            let ids = options.iter().filter(|option| !option.is_number());
            likeliest(ids.rev().max_by_key(weight)?)
        }
        Value::Object(fields) => match fields.get("cases") {
            Some(Value::Object(cases)) => {
                let chosen = likeliest(&value["switch"]).and_then(|case| cases.get(case));
                likeliest(chosen.or(cases.values().next())?)
            }
            _ => ["fallback", "distribution", "ter", "furn"]
                .into_iter()
                .find_map(|key| likeliest(fields.get(key)?)),
        },
        _ => None,
    }
}
