@[simp] theorem value_append (u v : Imset) (T) : value (u ++ v) T = value u T + value v T := by
  induction u with
  | nil => simp [value]
  | cons t u ih => simp [value, ih, Int.add_assoc]

@[simp] theorem value_scale (k) (u : Imset) (T) : value (scale k u) T = k * value u T := by
  induction u with
  | nil => simp [value, scale]
  | cons t u ih => simp only [scale] at ih; simp only [scale, List.map, value, ih]; split <;> simp [Int.mul_add]

theorem value_filter (p : VarSet → Bool) (u : Imset) (T) :
    value (u.filter (p ·.2)) T = if p T then value u T else 0 := by
  induction u with
  | nil => simp [value]
  | cons t u ih => by_cases t.2 = T <;> by_cases p t.2 <;> simp_all [value]

/-- A hash of an entry's set, with the entry. -/
abbrev Heap := List (Nat × Int × VarSet)

def hashed : Imset → Heap → (Heap → Bool) → Bool
  | [], done, next => next done
  | t :: u, done, next => strict (t.2 % 1000003 * 40503 % 999983) fun hash => hashed u ((hash, t) :: done) next

def deal (bit : Nat) (next : Heap → Bool) : Heap → Heap → Heap → Bool
  | [], low, high => next low && next high
  | (hash, t) :: rest, low, high =>
    bif (hash.land bit).beq 0 then deal bit next rest ((hash, t) :: low) high else deal bit next rest low ((hash, t) :: high)

/-- Do the entries add up to 0? They are dealt into small heaps by their hashes, and each must. -/
def cancels : Nat → Heap → Bool
  | _, [] => true
  | 0, heap => heap.all fun e => value (heap.map (·.2)) e.2.2 == 0
  | depth + 1, heap => strict (2 ^ depth) fun bit => deal bit (cancels depth) heap [] []

theorem cancels_sound (T) : ∀ {depth heap}, cancels depth heap → value (heap.map (·.2)) T = 0
  | _, [], _ => rfl
  | 0, e :: rest, h => by
    replace h := List.all_eq_true.1 h
    generalize e :: rest = heap at h
    by_cases listed : ∃ e ∈ heap, e.2.2 = T
    · obtain ⟨e, m, rfl⟩ := listed
      simpa using h e m
    · have := value_filter (· == T) (heap.map (·.2)) T
      rw [List.filter_eq_nil_iff.2 (List.forall_mem_map.2 fun e m same => listed ⟨e, m, by simpa using same⟩)] at this
      simpa [value] using this.symm
  | depth + 1, e :: rest, h => by
    have dealt (heap : Heap) : ∀ low high, deal (2 ^ depth) (cancels depth) heap low high →
        value (heap.map (·.2)) T + value (low.map (·.2)) T + value (high.map (·.2)) T = 0 := by
      induction heap with
      | nil =>
        intro low high h
        rw [deal, Bool.and_eq_true] at h
        rw [cancels_sound T h.1, cancels_sound T h.2]; rfl
      | cons e heap ih =>
        intro low high h
        rw [deal, cond_eq_ite] at h
        split at h <;> have := ih _ _ h <;> simp only [List.map_cons, value] at this ⊢ <;> omega
    simpa [value] using dealt (e :: rest) [] [] ((strict_eq _ _).symm.trans h)

theorem hashed_sound {depth} (T) : ∀ {u done}, hashed u done (cancels depth) → value u T + value (done.map (·.2)) T = 0
  | [], _, h => (Int.zero_add _).trans (cancels_sound T h)
  | t :: u, done, h => by
    rw [hashed, strict_eq] at h
    have := hashed_sound T h
    simp only [List.map_cons, value] at this ⊢
    omega

def equal (u v : Imset) : Bool := strict (u.length + v.length).log2 fun depth => hashed (minus u v) [] (cancels depth)

theorem equal_sound {u v : Imset} (h : equal u v) (T) : value u T = value v T := by
  have := hashed_sound T ((strict_eq _ _).symm.trans h)
  simp only [List.map_nil, value, minus, value_append, value_scale] at this
  omega

theorem SumOf.zero {p} {u : Imset} (h : ∀ T, value u T = 0) : SumOf p u := ⟨[], by simp, h⟩

theorem SumOf.add {p} {u v w : Imset} (hu : SumOf p u) (hv : SumOf p v)
    (h : ∀ T, value w T = value u T + value v T) : SumOf p w := by
  obtain ⟨es, pe, he⟩ := hu
  obtain ⟨fs, pf, hf⟩ := hv
  exact ⟨es ++ fs, fun e m => (List.mem_append.1 m).elim (pe e) (pf e), by simp [h, he, hf]⟩

theorem SumOf.mono {p q : Elementary → Prop} {u} (h : SumOf p u) (pq : ∀ e, p e → q e) : SumOf q u :=
  h.imp fun _ h => ⟨fun e m => pq e (h.1 e m), h.2⟩

theorem SumOf.times {p} {u : Imset} (h : SumOf p u) : ∀ k : Nat, SumOf p (scale k u)
  | 0 => .zero (by simp)
  | k + 1 => (h.times k).add h (by simp [Int.add_mul])

theorem value_swap (A B C T) : value (Statement.imset ⟨A, B, C⟩) T = value (Statement.imset ⟨B, A, C⟩) T := by
  simp only [Statement.imset, value, Nat.or_comm B A]
  omega

/-- The chain rule: the members of `A` are taken one at a time. -/
theorem SumOf.chain {p} {A B C : Nat}
    (h : ∀ a, A.testBit a → SumOf p (Statement.imset ⟨2 ^ a, B, A % 2 ^ a ||| C⟩)) :
    SumOf p (Statement.imset ⟨A, B, C⟩) := by
  suffices ∀ i, SumOf p (Statement.imset ⟨A % 2 ^ i, B, C⟩) from mod_size A ▸ this (A.log2 + 1)
  have sign (S T : Nat) : (if S = T then -1 else 0 : Int) = -(if S = T then 1 else 0) := by split <;> rfl
  intro i
  induction i with
  | zero => exact .zero fun T => by simp only [Statement.imset, value, sign, Nat.pow_zero, Nat.mod_one, Nat.zero_or]; omega
  | succ i ih =>
    rw [mod_succ]
    split
    next m =>
      refine ih.add (h i m) fun T => ?_
      generalize A % 2 ^ i = X
      generalize 2 ^ i = Y
      have e₁ : Y ||| B ||| (X ||| C) = X ||| Y ||| B ||| C := by ac_rfl
      have e₂ : Y ||| (X ||| C) = X ||| Y ||| C := by ac_rfl
      have e₃ : B ||| (X ||| C) = X ||| B ||| C := by ac_rfl
      simp only [Statement.imset, value, sign, e₁, e₂, e₃]
      omega
    next => exact ih

theorem Statement.sumOf_parts {s : Statement} {V} (on : s.On V) : SumOf (·.PartOf s) s.imset := by
  obtain ⟨A, B, C⟩ := s
  refine .chain fun a ha => ?_
  suffices SumOf _ (Statement.imset ⟨B, 2 ^ a, A % 2 ^ a ||| C⟩) from
    this.imp fun _ h => ⟨h.1, fun T => (value_swap ..).trans (h.2 T)⟩
  refine .chain fun b hb => ⟨[⟨a, b, B % 2 ^ b ||| (A % 2 ^ a ||| C)⟩], ?_, fun T => ?_⟩
  · have ab : B.testBit a = false := disjoint_iff.1 on.1 a ha
    have ac : C.testBit a = false := disjoint_iff.1 on.2.1 a ha
    have bc : C.testBit b = false := disjoint_iff.1 on.2.2.1 b hb
    have ba : A.testBit b = false := disjoint_iff.1 (Nat.and_comm A B ▸ on.1) b hb
    refine List.forall_mem_singleton.2 ⟨ha, hb, subset_iff.2 fun v (m : C.testBit v) => by simp [m],
      fun (same : a = b) => by simp [same, ba] at ha, by simp [ha], by simp [hb], by simp [ab, ac],
      by simp [ba, bc], subset_iff.2 fun v => ?_⟩
    simp only [Nat.testBit_or, Nat.testBit_mod_two_pow, Bool.or_eq_true, Bool.and_eq_true]
    rintro (m | m | m) <;> simp only [m, true_or, or_true]
  · simpa [Elementary.statement] using value_swap ..

theorem Statement.sumOf {s : Statement} {V} (on : s.On V) : SumOf (·.On V) s.imset :=
  (s.sumOf_parts on).mono fun _ ⟨_, _, _, ne, a, b, na, nb, K⟩ =>
    have inside := subset_iff.1 on.2.2.2
    ⟨ne, inside _ a, inside _ b, na, nb, subset_iff.2 fun v m => inside v (subset_iff.1 K v m)⟩

/-- A weight and a statement. -/
structure Block where
  (weight : Nat) (A B C : VarSet)

def Block.statement (b : Block) : Statement := ⟨b.A, b.B, b.C⟩

def total (blocks : List Block) : Imset := blocks.flatMap fun b => scale b.weight b.statement.imset

def addsUp (blocks : List Block) (u : Imset) : Bool :=
  blocks.all (·.statement.On N) && equal u (total blocks)

theorem total_combinatorial : ∀ {blocks : List Block}, blocks.all (·.statement.On N) → Combinatorial (total blocks)
  | [], _ => .zero fun _ => rfl
  | b :: _, h => by
    rw [List.all_cons, Bool.and_eq_true] at h
    exact ((Statement.sumOf (of_decide_eq_true h.1)).times b.weight).add (total_combinatorial h.2)
      fun T => value_append ..

theorem combinatorial_of_sum {u} (blocks : List Block) (h : addsUp blocks u) : Combinatorial u := by
  rw [addsUp, Bool.and_eq_true] at h
  exact (total_combinatorial h.1).imp fun _ k => ⟨k.1, fun T => (equal_sound h.2 T).trans (k.2 T)⟩

theorem structural_of_sum {u} (k : Nat) (blocks : List Block) (h : 0 < k ∧ addsUp blocks (scale k u)) :
    Structural u := ⟨k, h.1, combinatorial_of_sum blocks h.2⟩
