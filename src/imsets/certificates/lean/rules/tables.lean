/-- A set function, as a tree that asks whether each variable is absent or present. -/
inductive Table where
  | value (x : Int)
  | ask (v : Nat) (absent present : Table)

def Table.get : Table → VarSet → Int
  | .value x, _ => x
  | .ask v absent present, S => if S.testBit v then present.get S else absent.get S

/-- Two sets are `A ∪ C` and `B ∪ C` for a statement. -/
theorem statement_of_sets {S T V : Nat} (hS : Subset S V) (hT : Subset T V) :
    ∃ s : Statement, s.On V ∧ s.A ||| s.B ||| s.C = S ||| T ∧ s.C = S &&& T ∧ s.A ||| s.C = S ∧ s.B ||| s.C = T := by
  have union : S ^^^ (S &&& T) ||| T ^^^ (S &&& T) ||| S &&& T = S ||| T := ?_
  refine ⟨⟨S ^^^ (S &&& T), T ^^^ (S &&& T), S &&& T⟩,
    ⟨?_, ?_, ?_, by rw [Subset, union, Nat.and_or_distrib_right, hS, hT]⟩, union, rfl, ?_, ?_⟩
  all_goals
    refine Nat.eq_of_testBit_eq fun v => ?_
    simp only [Nat.testBit_or, Nat.testBit_and, Nat.testBit_xor, Nat.zero_testBit]
    cases S.testBit v <;> cases T.testBit v <;> rfl

def Table.check (t : Table) (V : VarSet) : Bool :=
  allElementary V fun e => dot (strict · t.get) e.statement.imset ≤ 0

/-- The elementary inequalities are enough. -/
def Table.witness (t : Table) (V : VarSet) (check : t.check V) : Witness := ⟨V, t.get, fun S T hS hT => by
  obtain ⟨s, on, e₁, e₂, e₃, e₄⟩ := statement_of_sets hS hT
  have := nonpos_iff.1 <| (s.sumOf on).nonpos fun e on => of_decide_eq_true (allElementary_sound check on)
  rw [e₁, e₃, e₄, e₂] at this
  simpa only [strict_eq] using this⟩
