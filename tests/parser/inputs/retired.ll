; Constant expressions that LLVM 22 no longer has. `main` returns 1 + 20 + 300 + 4000 + 50000.
@table = constant { i8, [2 x i32] } { i8 0, [2 x i32] [i32 1, i32 mul (i32 ptrtoint (i32* getelementptr (i32, i32* null, i32 1) to i32), i32 5)] }
@copy = global i32 0
@llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 65535, void ()* @start, i8* null }]

define void @start() {
  %twenty = load i32, i32* getelementptr ({ i8, [2 x i32] }, { i8, [2 x i32] }* @table, i32 0, i32 1, i32 1)
  store i32 %twenty, i32* @copy
  ret void
}

define i32 @main() {
entry:
  %constant.3 = load i32, i32* @copy
  %a = add i32 %constant.3, zext (i1 icmp ne (i32* @copy, i32* null) to i32)
  switch i32 %a, label %join [ i32 21, label %join ]

join:
  %b = phi i32 [ select (i1 fcmp olt (float fneg (float 1.0), float 0.0), i32 300, i32 0), %entry ], [ select (i1 fcmp olt (float fneg (float 1.0), float 0.0), i32 300, i32 0), %entry ]
  %c = extractelement <2 x i32> <i32 0, i32 sdiv exact (i32 -8000, i32 -2)>, i32 1
  %d = extractvalue { i32 } { i32 add (i32 extractvalue ({ i32 } insertvalue ({ i32 } undef, i32 fptosi (double 5.0e4 to i32), 0), 0), i32 0) }, 0
  %ab = add i32 %a, %b
  %cd = add i32 %c, %d
  %sum = add i32 %ab, %cd
  ret i32 %sum
}
