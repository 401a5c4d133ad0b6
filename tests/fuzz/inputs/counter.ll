target triple = "msp430"

%pair = type { i8, [2 x i16] }

@count = global i16 1, section ".nvm"
@pair = constant %pair { i8 1, [2 x i16] [i16 2, i16 ptrtoint (ptr @other to i16)] }
@other = alias i8, getelementptr (i8, ptr @count, i16 1)
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]

declare void @checkpoint()

define void @start() {
  ret void
}

define i16 @main() {
  %copy = alloca i16
  call void @checkpoint()
  %old = load i16, ptr @count
  %new = add i16 %old, 1
  store i16 %new, ptr %copy
  ret i16 %new
}
