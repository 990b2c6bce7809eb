// Holds a board under the deck by its corners, so that it needs neither the board's screw holes
// nor its connector in any given place.

cradle_room = 6;  // from the board down to the cradle's foot
cradle_rail = 3.5;

function cradle_height(sunk) = sunk + cradle_room;
reader_ear = reader.x / 2 + fit + cradle_rail + 3.4;

module slot(diameter, slide) hull() for (y = [-slide, slide]) translate([0, y]) circle(d = diameter, $fn = 20);

// `sunk` is from the deck to the board's lower face, and `ears` are the x of its two screws.
module cradle(board, sunk, ears, slide = 0) {
    inner = [board.x, board.y] + 2 * [fit, fit];
    outer = inner + 2 * [cradle_rail, cradle_rail];
    height = cradle_height(sunk);
    difference() {
        union() {
            slab(0, height) rounded(outer, 2);
            slab(0, height) hull() for (x = ears) translate([x, 0]) slot(screw_head + 2.8, slide);
        }
        slab(cradle_room, height + 1) square(inner, true);
        slab(-1, height) intersection() {
            square(inner, true);
            rotate(45) square((inner.x + inner.y - 10) / sqrt(2), true);
        }
        // Wires leave by the long sides.
        slab(2, height + 1) square([inner.x - 12, outer.y + 2], true);
        for (x = ears) translate([x, 0]) {
            slab(-1, height - screw_grip) slot(screw_head, slide);
            slab(0, height + 1) slot(screw_hole, slide);
        }
    }
}

reader_sunk = reader_gap + reader_pcb;
display_sunk = display_thick + 0.5;  // the screws must never press on the glass

module reader_cradle() cradle(reader, reader_sunk, [-reader_ear, reader_ear]);
module display_cradle() translate([display_off_centre, 0])
    cradle(display, display_sunk, [for (x = [-display_ear, display_ear]) x - display_off_centre], display_slide);
