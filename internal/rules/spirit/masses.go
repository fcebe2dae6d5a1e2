package spirit

// Masses lists what Impulse can hurl, by the energy that it needs, from 1.
var Masses = []string{"1/8 body weight", "1 body weight", "8 body weights", "64 body weights", "512 body weights", "4096 body weights"}
