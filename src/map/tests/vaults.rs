//! The vaults of Angband and Sil, and which of many a file opens on.

use super::*;

#[test]
fn in_a_vault_packed_with_monsters_one_makes_way_for_the_player() {
    let map = EASILY_MISREAD.open("packed-vault.txt", "", None).unwrap();
    EASILY_MISREAD.assert_reads_as_wanted("packed-vault.txt", &map);
    assert_eq!(map.blueprint.figures.len(), 13);
    assert_converts(&map);

    let with_a_closet = read("name:a\nD:%%%%%%%\nD:%.#222%\nD:%%%%%%%");
    assert_eq!(picture(&with_a_closet), "#######/#.#@ee#/#######");
}

#[test]
fn what_angband_passes_over_is_floor_and_needs_no_question() {
    let map = read("name:7:Grove\nD:%%%%%%%%\nD:%./;xXo%\nD:%%%%%%%%");
    assert_eq!(picture(&map), "########/#@....e#/########");
    assert_eq!((map.name(), asked(&map).len()), ("Grove", 0));
}

#[test]
fn a_room_template_has_the_doors_of_its_first_digit_and_no_optional_wall() {
    for text in [
        "name:a\ndoors:2\nD:%%%%%%%%%%\nD:%.1x()[92%\nD:%%%%%%%%%%",
        "N:1:a\nX:1:1:3:10:2:0\nD:%%%%%%%%%%\nD:%.1x=-*!2%\nD:%%%%%%%%%%",
    ] {
        assert_eq!(picture(&read(text)), "##########/#@+..+.e##/##########", "{text}");
    }
}

#[test]
fn a_file_of_vaults_opens_on_the_first_that_makes_a_game() {
    let vault = |name: &str, rows: &[&str]| {
        let wall = "%".repeat(rows[0].len());
        let rows = [&[wall.as_str()], rows, &[wall.as_str()]].concat();
        format!("name:{name}\nD:{}\n", rows.join("\nD:"))
    };
    let horde = vault("horde", &["%.2222222222%"; 9]);
    let closet = vault("closet", &["%..2%"]);
    let hall = vault("hall", &["%..........2%"; 4]);
    let wing = "%.......#.....2.#.....2.%";
    let house = vault("house", &[wing, wing, "%.......+.......+.......%", wing, wing]);
    let opens_on = |vaults: &[&str]| read(&vaults.concat()).name().to_owned();
    assert_eq!(opens_on(&[&horde, &closet, &hall, &house]), "house");
    assert_eq!(opens_on(&[&horde, &closet, &hall]), "hall");
    assert_eq!(opens_on(&[&closet, &horde]), "closet");

    let text = [horde, house].concat();
    let asked_for = Map::read(text.as_bytes(), "", &Legend::default(), Some("1")).unwrap();
    assert_eq!(asked_for.name(), "horde");
}
