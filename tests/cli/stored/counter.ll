; campaign-1 was written by: brownout sweep counter.ll --output show --failures 2 --out campaign-1
target triple = "thumbv7m"
@count = global i64 4294967295, section ".NVM"
declare void @checkpoint()
declare void @show(i32)
define i32 @main() {
  call void @checkpoint()
  %old = load i64, ptr @count
  %new = add i64 %old, 1
  store i64 %new, ptr @count
  %low = trunc i64 %new to i32
  call void @show(i32 %low)
  %room = sub i32 2, %low
  %share = udiv i32 2, %room
  ret i32 %share
}
