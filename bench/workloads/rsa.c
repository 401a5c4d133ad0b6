// RSA encryption by Montgomery multiplication on 16-bit limbs. The 128-bit key is a toy, to keep a round
// short.
#include "workload.h"
#include <string.h>

enum { LIMBS = 8, EXPONENT = 17, EXPONENT_BITS = 5, BLOCKS = 2 };

// Least significant limb first.
typedef uint16_t Number[LIMBS];

static const Number modulus = {0xc059, 0x72de, 0xb06d, 0x12cf, 0xb78c, 0xf3c9, 0xb1be, 0xce69};
// 2^256 mod modulus, and -1 / modulus mod 2^16.
static const Number radixSquared = {0xce27, 0x71b7, 0x2226, 0x16c0, 0x652c, 0xcd79, 0xd7da, 0xb6fc};
static const uint32_t negatedInverse = 0x7817;

NVM Number plaintext;
NVM Number ciphertext[BLOCKS];

// sum += number * factor, where sum has two spare limbs.
static void addMultiple(uint16_t* sum, const Number number, uint16_t factor) {
  uint32_t carry = 0;
  for (int i = 0; i < LIMBS; i++) {
    carry += sum[i] + (uint32_t)number[i] * factor;
    sum[i] = (uint16_t)carry;
    carry >>= 16;
  }
  carry += sum[LIMBS];
  sum[LIMBS] = (uint16_t)carry;
  sum[LIMBS + 1] += (uint16_t)(carry >> 16);
}

// product = a * b / 2^128 mod modulus
static void multiply(Number product, const Number a, const Number b) {
  uint16_t sum[2 * LIMBS + 1] = {0};
  checkpoint();
  for (int i = 0; i < LIMBS; i++) {
    addMultiple(sum + i, a, b[i]);
    addMultiple(sum + i, modulus, (uint16_t)(sum[i] * negatedInverse));
  }

  const uint16_t* high = sum + LIMBS;
  Number reduced;
  uint32_t borrow = 0;
  for (int i = 0; i < LIMBS; i++) {
    uint32_t difference = (uint32_t)high[i] - modulus[i] - borrow;
    reduced[i] = (uint16_t)difference;
    borrow = difference >> 31;
  }
  memcpy(product, borrow > high[LIMBS] ? high : reduced, sizeof(Number));
}

static void encryptBlock(Number result, const Number message) {
  static const Number one = {1};
  Number base, power;
  multiply(base, message, radixSquared);
  memcpy(power, base, sizeof power);
  for (int bit = EXPONENT_BITS - 2; bit >= 0; bit--) {
    multiply(power, power, power);
    if (EXPONENT >> bit & 1)
      multiply(power, power, base);
  }
  multiply(result, power, one);
}

int main(void) {
  // In Python: pow(known, 17, modulus).
  static const Number known = {0x6162, 0x7474, 0x7265, 0x2d79, 0x7266, 0x6565, 0x0000, 0x0000};
  static const Number expected = {0x47e9, 0xf586, 0x94aa, 0x1fad, 0x06df, 0x6cb3, 0x7771, 0x1c49};
  encryptBlock(ciphertext[0], known);
  if (memcmp(ciphertext[0], expected, sizeof expected) != 0)
    return failedSelfTest("rsa");

  uint32_t random = 5, checksum = 0;
  for (uint32_t round = 0; round < SIZE; round++) {
    for (int block = 0; block < BLOCKS; block++) {
      // The top limb stays zero, which keeps the message below the modulus.
      for (int i = 0; i < LIMBS - 1; i++)
        plaintext[i] = (uint16_t)nextRandom(&random);
      encryptBlock(ciphertext[block], plaintext);
      for (int i = 0; i < LIMBS; i++)
        checksum = mix(checksum, ciphertext[block][i]);
    }
  }
  return report("rsa", checksum);
}
