use super::*;

/// Two layers, of which the upper has a flipped tile with a hole, and two objects.
const TMX: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="3" height="1" tilewidth="2" tileheight="1" infinite="0">
 <tileset firstgid="1" name="t" tilewidth="2" tileheight="1" tilecount="2" columns="2">
  <image source="t.png" width="4" height="1"/>
  <tile id="0" type="rock"/>
 </tileset>
 <layer id="1" name="Low" width="3" height="1"><data encoding="csv">1,1,0</data></layer>
 <group id="4" name="All">
  <layer id="2" name="High" width="3" height="1"><data encoding="csv">0,2147483650,0</data></layer>
 </group>
 <objectgroup id="3" name="Things" class="thing">
  <object id="1" name="&quot;A&quot; &amp; b" x="-3" y="1.6">
   <properties><property name="angry" type="bool" value="true"/></properties><point/>
  </object>
  <object id="2" gid="1" x="4" y="1" width="2" height="1"/>
 </objectgroup>
</map>"#;

const TMJ: &str = r#"{"type": "map", "version": "1.10", "orientation": "orthogonal", "infinite": false,
 "width": 3, "height": 1, "tilewidth": 2, "tileheight": 1, "tilesets": [{"firstgid": 1, "source": "t.tsj"}],
 "layers": [
  {"type": "tilelayer", "id": 1, "name": "Low", "width": 3, "height": 1, "visible": true, "opacity": 1,
   "encoding": "base64", "compression": "", "data": "AQAAAAEAAAAAAAAA"},
  {"type": "group", "id": 4, "name": "All", "layers": [
   {"type": "tilelayer", "id": 2, "name": "High", "width": 3, "height": 1, "data": [0, 2147483650, 0]}]},
  {"type": "objectgroup", "id": 3, "name": "Things", "class": "thing", "draworder": "topdown", "objects": [
   {"id": 1, "name": "\"A\" & b", "type": "", "x": -3, "y": 1.6, "width": 0, "height": 0, "point": true,
    "properties": [{"name": "angry", "type": "bool", "value": true}]},
   {"id": 2, "gid": 1, "x": 4, "y": 1, "width": 2, "height": 1, "visible": true}]}]}"#;
const TSJ: &str = r#"{"type": "tileset", "name": "t", "tilewidth": 2, "tileheight": 1, "tilecount": 2, "columns": 2,
 "image": "t.png", "imagewidth": 4, "imageheight": 1, "tiles": [{"id": 0, "type": "rock"}]}"#;

fn with_tiles<T>(name: &str, map: &str, import: impl Fn(&[(&str, &[u8])]) -> T) -> T {
    let tiles = rgba(4, &[WHITE, WHITE, ORANGE, CLEAR]);
    import(&[
        (name, map.as_bytes()),
        ("t.tsj", TSJ.as_bytes()),
        ("t.png", &tiles),
    ])
}

#[test]
fn layers_are_merged_and_objects_are_placed_by_their_corners() {
    let source = with_tiles("level.tmx", TMX, imported);
    for expected in [
        "Map::new(&tiles::LEVEL, (3, 1), &[",
        r#"("\"A\" & b", "thing", &[("angry", "true")]),"#,
        r#"("", "rock", &[]),"#,
        concat!(
            r#"b"\x01\x00\x02\x00\x00\x00"#,
            r"\xFD\xFF\x02\x00\x00\x00\x00\x00\x00\x00",
            r#"\x04\x00\x00\x00\x02\x00\x01\x00\x01\x00""#
        ),
        concat!(
            r#"Tileset::new((2, 1), &["", "rock"], pokets_dos::art!("#,
            r#"b"\xFF\xFF\x00\x00\x00\x00\x01\x00\x01\x00\x01\x00"#,
            r#"\x00\x00\x0F\x0F\x0F\x10"))"#
        ),
    ] {
        assert!(source.contains(expected), "{expected} in {source}");
    }
    assert!(!source.contains("static T:"), "the tileset is no sprite");
}

#[test]
fn every_way_of_saving_a_map_gives_the_same() {
    let expected = with_tiles("level.tmx", TMX, imported);
    let infinite = TMX
        .replace(r#"infinite="0""#, r#"infinite="1""#)
        .replace(
            "1,1,0<",
            r#"<chunk x="0" y="0" width="3" height="1">1,1,0</chunk><"#,
        )
        .replace(
            "0,2147483650,0<",
            r#"<chunk x="0" y="0" width="3" height="1">0,2147483650,0</chunk><"#,
        );
    // An infinite map ends at its last tile.
    let shorter = expected
        .replace("(3, 1)", "(2, 1)")
        .replace("3x1", "2x1")
        .replace(r"\x00\x00\xFD", r"\xFD");
    assert_eq!(with_tiles("level.tmx", &infinite, imported), shorter);
    for (name, map) in [("level.tmx", TMX), ("Level.TMJ", TMJ)] {
        let from_windows = format!("\u{feff}{map}\n").replace('\n', "\r\n");
        for map in [map, &from_windows] {
            assert_eq!(with_tiles(name, map, imported), expected);
        }
    }
}

#[test]
fn a_hidden_layer_gives_its_class_and_a_faint_one_is_mentioned() {
    let hidden = TMX.replace(r#"name="All""#, r#"name="All" visible="0" class="lava""#);
    let source = with_tiles("level.tmx", &hidden, imported);
    assert!(
        source.contains(r#""rock", "lava"]"#) && source.contains(r#"\x0F\x0F\x0F\x0F"))"#),
        "{source}"
    );
    let faint = TMX.replace(r#"name="Low""#, r#"name="Low" opacity="0.5""#);
    assert!(
        with_tiles("level.tmx", &faint, imported).contains(r#"the layer "Low" is shown without"#)
    );
}

#[test]
fn what_is_not_shown_does_not_stop_a_map() {
    let unpicked = TMX.replace(r#""bool" value="true""#, r#""color" value="""#);
    assert!(with_tiles("level.tmx", &unpicked, imported).contains(r#"("angry", "")"#));
    let sketch =
        r#"{"type": "imagelayer", "id": 9, "image": "a.jpg", "visible": false}, {"type": "group""#;
    let sketched = TMJ.replace(r#"{"type": "group""#, sketch);
    let expected = with_tiles("level.tmj", TMJ, imported);
    assert_eq!(with_tiles("level.tmj", &sketched, imported), expected);
    let offset = TMX.replace("<image ", r#"<tileoffset x="0" y="8"/><image "#);
    assert!(with_tiles("level.tmx", &offset, imported).contains("without its drawing offset"));
}

#[test]
fn a_file_that_cannot_be_a_map_is_named_with_the_cause() {
    for (old, new, cause) in [
        ("orthogonal", "isometric", "it is isometric"),
        ("t.png", "gone.png", "gone.png"),
        ("1,1,0", "1,7,0", "has no tile 6"),
        ("1,1,0", "1,1", "\"Low\""),
        (
            r#"width="3" height="1" tile"#,
            r#"width="9000" height="9000" tile"#,
            "9000x9000 cells",
        ),
        (
            r#"tilewidth="2" tileheight="1" inf"#,
            r#"tilewidth="4" tileheight="1" inf"#,
            "does not fill a cell",
        ),
        (
            r#"name="All""#,
            r#"name="All" offsetx="1""#,
            "\"High\" lies off the grid",
        ),
        (
            r#"encoding="csv""#,
            r#"encoding="base64" compression="zstd""#,
            "Tile Layer Format",
        ),
        (r#"x="4""#, r#"x="40000""#, "object 2"),
        ("</map>", "", "end"),
    ] {
        let error = with_tiles("level.tmx", &TMX.replace(old, new), refusal);
        assert!(
            error.contains("level.tmx") && error.contains(cause),
            "{error}"
        );
    }
    let error = with_tiles("level.tmj", &TMJ[..200], refusal);
    assert!(
        error.contains("level.tmj") && error.contains("line 3"),
        "{error}"
    );
}
