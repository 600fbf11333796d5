/-- A submodular function that depends only on the variables of `on`. -/
structure Witness where
  on : VarSet
  f : VarSet → Int
  submodular : Submodular on f

def Witness.h (w : Witness) (S : VarSet) : Int := strict (S &&& w.on) w.f

theorem Witness.sound (w : Witness) : Submodular N w.h := fun S T _ _ => by
  have := w.submodular (S &&& w.on) (T &&& w.on) (by simp [Subset, Nat.and_assoc]) (by simp [Subset, Nat.and_assoc])
  rw [← Nat.and_or_distrib_right, show S &&& w.on &&& (T &&& w.on) = S &&& T &&& w.on by ac_rfl] at this
  simpa only [Witness.h, strict_eq] using this

theorem not_structural {u} (w : Witness) (positive : 0 < dot w.h u) : ¬ Structural u := fun ⟨k, pos, sum⟩ => by
  have := w.sound.combinatorial sum
  rw [dot_scale] at this
  exact Int.not_le.2 (Int.mul_pos (Int.natCast_pos.2 pos) positive) this
