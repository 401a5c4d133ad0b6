// Remembers which tags were seen in a cuckoo filter (Fan et al., 2014), then looks up known and unknown ones.
#include "workload.h"
#include <stdbool.h>

enum { BUCKETS = 32, WAYS = 4, TAGS = 100, MAX_EVICTIONS = 32, LOG_ENTRIES = 8, EMPTY = 0 };

NVM uint16_t slots[BUCKETS * WAYS];

// Insertion overwrites slots that it has just read, so its writes wait here until a checkpoint is taken.
static struct {
  uint16_t slot, fingerprint;
} redoLog[LOG_ENTRIES];
static int logged;

static void commit(void) {
  checkpoint();
  for (int i = 0; i < logged; i++)
    slots[redoLog[i].slot] = redoLog[i].fingerprint;
  logged = 0;
}

static uint16_t readSlot(unsigned slot) {
  for (int i = logged; i-- > 0;)
    if (redoLog[i].slot == slot)
      return redoLog[i].fingerprint;
  return slots[slot];
}

static void writeSlot(unsigned slot, uint16_t fingerprint) {
  redoLog[logged].slot = (uint16_t)slot;
  redoLog[logged].fingerprint = fingerprint;
  if (++logged == LOG_ENTRIES)
    commit();
}

static uint32_t hash(uint32_t value) {
  return value * UINT32_C(2654435761);
}
static uint16_t fingerprintOf(uint32_t tag) {
  return (uint16_t)(hash(tag) >> 8 & 0xfff) + 1;
}
static unsigned bucketOf(uint32_t tag) {
  return (unsigned)(hash(tag) >> 24) % BUCKETS;
}
static unsigned otherBucket(unsigned bucket, uint16_t fingerprint) {
  return bucket ^ bucketOf(fingerprint);
}

// Returns the slot that holds the value, or -1.
static int find(unsigned bucket, uint16_t value) {
  for (unsigned slot = bucket * WAYS; slot < (bucket + 1) * WAYS; slot++)
    if (readSlot(slot) == value)
      return (int)slot;
  return -1;
}

// Returns false if the filter was too full and a fingerprint has been lost.
static bool insert(uint32_t tag) {
  uint16_t fingerprint = fingerprintOf(tag);
  unsigned bucket = bucketOf(tag);
  int vacant = find(bucket, EMPTY);
  for (unsigned evictions = 0; vacant < 0; evictions++) {
    bucket = otherBucket(bucket, fingerprint);
    vacant = find(bucket, EMPTY);
    if (vacant >= 0)
      break;
    if (evictions == MAX_EVICTIONS)
      return false;
    unsigned slot = bucket * WAYS + (fingerprint + evictions) % WAYS;
    uint16_t victim = readSlot(slot);
    writeSlot(slot, fingerprint);
    fingerprint = victim;
  }
  writeSlot((unsigned)vacant, fingerprint);
  return true;
}

static bool contains(uint32_t tag) {
  uint16_t fingerprint = fingerprintOf(tag);
  unsigned bucket = bucketOf(tag);
  return find(bucket, fingerprint) >= 0 || find(otherBucket(bucket, fingerprint), fingerprint) >= 0;
}

int main(void) {
  uint32_t random = 7, checksum = 0;
  for (uint32_t round = 0; round < SIZE; round++) {
    checkpoint();
    for (int slot = 0; slot < BUCKETS * WAYS; slot++)
      slots[slot] = EMPTY;

    uint32_t sameTags = random;
    unsigned lost = 0, missing = 0, falsePositives = 0;
    for (int i = 0; i < TAGS; i++)
      lost += !insert(nextRandom(&random));
    commit();

    for (int i = 0; i < TAGS; i++) {
      uint32_t tag = nextRandom(&sameTags);
      missing += !contains(tag);
      falsePositives += contains(~tag);
      checksum = mix(checksum, slots[i]);
      if (i % 8 == 7)
        checkpoint();
    }
    if (missing > lost)
      return failedSelfTest("cuckoo");
    checksum = mix(mix(checksum, missing), falsePositives);
  }
  return report("cuckoo", checksum);
}
