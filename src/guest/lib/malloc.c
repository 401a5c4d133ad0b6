// The allocator. Blocks tile the heap from its start up to __brownout_heap_top. Each header holds the block's
// size and that of the block before, which finds both neighbours and lets `free` check that a header is real.
// Free blocks are merged at once and kept in one list for each power of two; the last block is never free.
#include <errno.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct Block {
  size_t previousSize; // 0 for the first block.
  size_t size;         // With the header. The low bit is FreeBit.
  struct Block* next;  // The links of a free block lie where a used one has its contents.
  struct Block* previous;
} Block;

enum {
  FreeBit = 1,
  HeaderSize = offsetof(Block, next),
  Alignment = _Alignof(max_align_t),
  ClassCount = __INT_WIDTH__,
  QuickSearchLength = 8,
};

extern char __brownout_heap_start[], __brownout_heap_end[];
__BROWNOUT_NORETURN void __brownout_bad_free(void*);

// The machine puts this section at the start of the heap, so that it is saved and lost with it.
#define HEAP_STATE __attribute__((section(".brownout.heap")))
HEAP_STATE char* __brownout_heap_top;
HEAP_STATE struct {
  size_t lastSize;
  unsigned occupiedClasses;
  Block* lists[ClassCount];
} __brownout_heap_state;
#define heap __brownout_heap_state

// A program may bring its own allocator, which the rest of the library then has to call.
#define REPLACEABLE __attribute__((noinline))

static Block* blockAt(void* base, size_t offset) {
  return (Block*)((uintptr_t)base + offset);
}
static void* contentsOf(Block* block) {
  return (char*)block + HeaderSize;
}
static int isTop(Block* block) {
  return (char*)block == __brownout_heap_top;
}
static size_t roomAbove(void* address) {
  return (uintptr_t)__brownout_heap_end - (uintptr_t)address;
}

static Block* firstBlock(void) {
  return blockAt(__brownout_heap_start, -((uintptr_t)__brownout_heap_start + HeaderSize) % Alignment);
}

// Where the size of the block that ends at `end` is repeated.
static size_t* sizeBefore(Block* end) {
  return isTop(end) ? &heap.lastSize : &end->previousSize;
}

static void setSize(Block* block, size_t size) {
  block->size = size;
  *sizeBefore(blockAt(block, size)) = size;
}

static unsigned classOf(size_t size) {
  return size > ~0u ? ClassCount - 1 : ClassCount - 1 - __builtin_clz((unsigned)size);
}

static void addToList(Block* block) {
  const unsigned class = classOf(block->size);
  block->size |= FreeBit;
  block->previous = NULL;
  block->next = heap.lists[class];
  if (block->next)
    block->next->previous = block;
  heap.lists[class] = block;
  heap.occupiedClasses |= 1u << class;
}

// Returns the size. The header stays marked free, so one that a merge swallows can never be freed again.
static size_t removeFromList(Block* block) {
  const size_t size = block->size - FreeBit;
  const unsigned class = classOf(size);
  if (block->next)
    block->next->previous = block->previous;
  if (block->previous)
    block->previous->next = block->next;
  else if (!(heap.lists[class] = block->next))
    heap.occupiedClasses &= ~(1u << class);
  return size;
}

static void release(Block* block) {
  size_t size = block->size;
  block->size |= FreeBit;
  Block* after = blockAt(block, size);
  if (!isTop(after) && (after->size & FreeBit))
    size += removeFromList(after);
  Block* before = blockAt(block, -block->previousSize);
  if (before != block && (before->size & FreeBit)) {
    size += removeFromList(before);
    block = before;
  }
  if (isTop(blockAt(block, size))) {
    heap.lastSize = block->previousSize;
    __brownout_heap_top = heap.lastSize != 0 ? (char*)block : NULL;
  } else {
    setSize(block, size);
    addToList(block);
  }
}

// Cuts a used block in two, and returns the second.
static Block* split(Block* block, size_t size) {
  Block* rest = blockAt(block, size);
  setSize(rest, block->size - size);
  setSize(block, size);
  return rest;
}

static void* trimTo(Block* block, size_t size) {
  if (block->size - size >= sizeof(Block))
    release(split(block, size));
  return contentsOf(block);
}

// A request that would overflow becomes a size that never fits.
static size_t blockSizeFor(size_t request) {
  if (request > SIZE_MAX - HeaderSize - Alignment)
    return SIZE_MAX;
  const size_t size = (request + HeaderSize + Alignment - 1) / Alignment * Alignment;
  return size < sizeof(Block) ? sizeof(Block) : size;
}

static Block* searchOwnClass(size_t size, size_t tries) {
  for (Block* block = heap.lists[classOf(size)]; block && tries != 0; block = block->next, --tries)
    if (block->size - FreeBit >= size)
      return block;
  return NULL;
}

// Makes `block`, which is the last block or the top itself, the last block with this size.
static int growTop(Block* block, size_t size) {
  if ((uintptr_t)block > (uintptr_t)__brownout_heap_end || size > roomAbove(block))
    return 0;
  __brownout_heap_top = (char*)blockAt(block, size);
  block->size = heap.lastSize = size;
  return 1;
}

static void* outOfMemory(void) {
  errno = ENOMEM;
  return NULL;
}

static void* allocate(size_t size) {
  Block* block = searchOwnClass(size, QuickSearchLength);
  const unsigned largerClasses = heap.occupiedClasses & (~1u << classOf(size));
  if (!block && largerClasses != 0)
    block = heap.lists[__builtin_ctz(largerClasses)];
  if (!block) {
    const size_t previousSize = heap.lastSize;
    block = __brownout_heap_top ? (Block*)__brownout_heap_top : firstBlock();
    if (growTop(block, size)) {
      block->previousSize = previousSize;
      return contentsOf(block);
    }
    // Only a full heap pays for a search of the whole list.
    block = searchOwnClass(size, SIZE_MAX);
    if (!block)
      return outOfMemory();
  }
  block->size = removeFromList(block);
  return trimTo(block, size);
}

// Traps unless `contents` belongs to a used block whose neighbours agree with its header.
static Block* usedBlockOf(void* contents) {
  Block* block = blockAt(contents, -(size_t)HeaderSize);
  const uintptr_t at = (uintptr_t)block, first = (uintptr_t)firstBlock(),
                  top = (uintptr_t)__brownout_heap_top;
  if (at < first || at >= top || (uintptr_t)contents % Alignment != 0)
    __brownout_bad_free(contents);
  const size_t size = block->size, previousSize = block->previousSize;
  if ((size | previousSize) % Alignment != 0 || size < sizeof(Block) || size > top - at ||
      previousSize > at - first || *sizeBefore(blockAt(block, size)) != size ||
      (at != first && (blockAt(block, -previousSize)->size & ~(size_t)FreeBit) != previousSize))
    __brownout_bad_free(contents);
  return block;
}

REPLACEABLE void* malloc(size_t request) {
  return allocate(blockSizeFor(request));
}

REPLACEABLE void free(void* contents) {
  if (contents)
    release(usedBlockOf(contents));
}

void* calloc(size_t count, size_t size) {
  size_t total;
  if (__builtin_mul_overflow(count, size, &total))
    return outOfMemory();
  void* contents = malloc(total);
  return contents ? __builtin_memset(contents, 0, total) : NULL;
}

void* realloc(void* contents, size_t request) {
  if (!contents)
    return malloc(request);
  Block* block = usedBlockOf(contents);
  if (request == 0) {
    release(block);
    return NULL;
  }
  const size_t size = blockSizeFor(request);
  if (size <= block->size)
    return trimTo(block, size);
  Block* after = blockAt(block, block->size);
  if (isTop(after)) {
    if (growTop(block, size))
      return contents;
  } else if ((after->size & FreeBit) && after->size - FreeBit >= size - block->size) {
    setSize(block, block->size + removeFromList(after));
    return trimTo(block, size);
  }
  void* moved = allocate(size);
  if (moved) {
    __builtin_memcpy(moved, contents, block->size - HeaderSize);
    release(block);
  }
  return moved;
}

static int isPowerOfTwo(size_t value) {
  return value != 0 && (value & (value - 1)) == 0;
}

void* aligned_alloc(size_t alignment, size_t request) {
  if (!isPowerOfTwo(alignment)) {
    errno = EINVAL;
    return NULL;
  }
  if (alignment <= Alignment)
    return malloc(request);
  // The gap before the aligned address has to be large enough to be a free block.
  const size_t size = blockSizeFor(request);
  size_t padded;
  if (__builtin_add_overflow(size, alignment + sizeof(Block), &padded))
    return outOfMemory();
  char* contents = allocate(padded);
  if (!contents)
    return NULL;
  Block* gap = (Block*)(contents - HeaderSize);
  Block* block = split(gap, sizeof(Block) + (-((uintptr_t)contents + sizeof(Block)) & (alignment - 1)));
  release(gap);
  return trimTo(block, size);
}

int posix_memalign(void** result, size_t alignment, size_t request) {
  if (!isPowerOfTwo(alignment) || alignment < sizeof(void*))
    return EINVAL;
  void* contents = aligned_alloc(alignment, request);
  if (!contents)
    return ENOMEM;
  *result = contents;
  return 0;
}

#undef heap
