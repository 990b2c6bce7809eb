// A coin is a back, a sticker and a face. Every back is the same part, and the other two lie
// wholly inside it, so neither the back nor the edge tells a coin's value.

include <numerals.scad>

module coin_back() difference() {
    r = coin_diameter / 2;
    hollow = face_diameter / 2 + fit;
    rotate_extrude() polygon([
        [0, 0], [r - 0.6, 0], [r, 0.6], [r, coin_thick - 0.6], [r - 0.6, coin_thick],
        [hollow, coin_thick], [hollow, coin_floor], [0, coin_floor],
    ]);
    slab(-1, coin_engrave) rosette(r - 4);
}

module coin_face(value) {
    slab(0, face_thick) circle(d = face_diameter);
    slab(face_thick - nick, face_thick + face_relief) scale(face_diameter * 0.44) numeral(value);
}

function face_at(index) = (face_diameter + 3) * [index % 5, -floor(index / 5)];

// One player's thirteen.
module coin_faces() for (i = [0 : len(coin_values) - 1]) translate(face_at(i)) coin_face(coin_values[i]);
