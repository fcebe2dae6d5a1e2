// Package playtest holds the tests that play whole games at the terminal table:
// scripted games, every mode against every kind of target, properties of random
// play, and the transcripts and reference pages in the manual.
package playtest
