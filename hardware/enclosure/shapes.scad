// Shapes, ornament and placing that the parts share.

nick = 0.01;  // how far a cut reaches past a surface

function move(v) = [[1, 0, 0, v.x], [0, 1, 0, v.y], [0, 0, 1, v.z], [0, 0, 0, 1]];
function at(xy, z) = move([xy.x, xy.y, z]);
half_turn = [[-1, 0, 0, 0], [0, -1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]];
face_down = [[-1, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1, 0], [0, 0, 0, 1]];

module both_seats() for (turn = [0, 180]) rotate(turn) children();

module slab(from, to) translate([0, 0, from]) linear_extrude(to - from) children();

module rounded(size, radius) offset(radius) square([size.x, size.y] - 2 * [radius, radius], true);

module along_x(diameter, length) rotate([0, 90, 0]) cylinder(d = diameter, h = length, center = true, $fn = 24);

// A Greek key of `count` turns between two rules, centred, and nine lines high.
module meander(count, line) {
    key = [[0, 0], [0, 4], [4, 4], [4, 2], [2, 2], [2, 0], [6, 0]];
    scale(line) translate([-3 * count, -2]) {
        for (n = [0 : count - 1], i = [0 : len(key) - 2]) translate([6 * n, 0])
            hull() for (end = [key[i], key[i + 1]]) translate(end) square(1, true);
        for (y = [-2, 6]) translate([3 * count, y]) square([6 * count + 1, 1], true);
    }
}

module rosette(radius, petals = 12) {
    circle(radius * 0.14, $fn = 16);
    for (n = [1 : petals]) rotate(360 * n / petals) hull() {
        translate([radius * 0.33, 0]) circle(radius * 0.035, $fn = 6);
        translate([radius * 0.85, 0]) circle(radius * 0.15, $fn = 12);
    }
}

module ring(diameter, width) difference() {
    circle(d = diameter);
    circle(d = diameter - 2 * width);
}
