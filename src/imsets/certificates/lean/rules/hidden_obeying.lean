theorem Witness.markov (w : Witness) {G selected} (routes) (check : w.explained G selected routes) :
    Markov w.h G selected := fun _ => w.independent check
