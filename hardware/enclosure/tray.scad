// A cup for captured coins. It hangs in the deck by its flared lip, and lifts out.

tray_wall = 1.6;
tray_corner = 12;

module tray_level(z, grow) slab(z - nick, z) rounded(tray_size + 2 * [grow, grow, 0], tray_corner + grow);

module tray() difference() {
    top = tray_size.z;
    union() {
        slab(0, top - 1) rounded(tray_size, tray_corner);
        hull() {
            tray_level(top - tray_proud - fit + 0.05, 0);
            tray_level(top - tray_proud + 2.05 - fit, 2);
            tray_level(top, 2);
        }
    }
    slab(tray_wall, top + 1) rounded(tray_size - 2 * [tray_wall, tray_wall, 0], tray_corner - tray_wall);
}

module tray_hole() slab(-1, deck_thick + 1) rounded(tray_size + 2 * [fit, fit, 0], tray_corner + fit);
