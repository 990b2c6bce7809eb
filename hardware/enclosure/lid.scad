// Open, a lid stands between the coin and the opponent. Shut, it lies so close over the well that
// a second coin holds it ajar. Drawn shut, with the hinge on the x axis.

module lid_outline() hull() {
    arch = 22;
    translate([-lid_size.x / 2, -1]) square([lid_size.x, 1]);
    for (side = [-1, 1]) translate([side * (lid_size.x / 2 - arch), arch - lid_size.y]) circle(arch);
}

module lid_shut() difference() {
    union() {
        slab(-barrel, barrel) lid_outline();
        along_x(2 * barrel, lid_size.x);
        translate(magnet_at) slab(-hinge_z, 0) circle(d = magnet[0] + 4);  // its one foot
    }
    // The top stays whole above the knuckles: no slit to see through.
    for (side = [-1, 1]) translate([side * knuckle_x, 0]) {
        reach = knuckle[1] + 0.9;
        translate([-knuckle[0] / 2 - fit, -reach, -2 * barrel])
            cube([knuckle[0] + 2 * fit, 3 * barrel, 2 * barrel + reach]);
        translate([side * 2, 0]) along_x(pin + 0.45, 24);
    }
    translate(magnet_at) slab(-hinge_z - 1, -hinge_z + magnet[1] + 0.2) circle(d = magnet[0] + fit);
    // The rosette is over the antenna: cards are tapped on it.
    slab(barrel - engrave, barrel + 1) {
        translate([0, -well_from_hinge]) { rosette(13); ring(32, 1); }
        translate([0, -50]) meander(7, 1.15);
    }
    slab(-barrel - 1, -barrel + engrave) translate([0, -44]) meander(7, 1.15);
}

// It prints on its top.
lid_from_bed = move([0, 0, barrel]) * face_down;
module lid() multmatrix(lid_from_bed) lid_shut();

// The deck's half of the hinge, with the origin on the deck under the pins.
module hinge_posts() {
    for (side = [-1, 1]) translate([side * knuckle_x, 0]) difference() {
        hull() {
            translate([0, 0, hinge_z]) along_x(2 * knuckle[1], knuckle[0]);
            slab(-1, 0) square([knuckle[0], 2 * knuckle[1]], true);
        }
        translate([0, 0, hinge_z]) along_x(pin + 0.2, knuckle[0] + 1);
    }
    // The open lid leans on this, which also closes the gap under the hinge.
    function lean(z) = (barrel + 0.1) / sin(lid_open) - (z - hinge_z) / tan(lid_open);
    top = hinge_z + 7;
    rotate([90, 0, 90]) linear_extrude(lid_size.x, center = true) polygon([
        [lean(hinge_z + 2), -1], [lean(hinge_z + 2), hinge_z + 2], [lean(top), top],
        [lean(top) + 2, top], [lean(top) + 5, -1],
    ]);
}
