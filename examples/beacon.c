/* Firmware that never returns: it broadcasts a moving average of the light level for ever.
 *
 * --until ends the run at the tenth packet, and --output makes the packets part of its result. A failure may
 * send one twice, which is no fault: the receiver drops repeated sequence numbers.
 *
 * Try: brownout sweep examples/beacon.c --input sense=410,395,880 --output transmit --until transmit:10
 */
#include <brownout.h>

enum { HISTORY = 4 };

// The drivers. The options stand in for them.
int sense(void);
void transmit(unsigned sequence, int level);

NVM int history[HISTORY];

int main(void) {
  for (unsigned sequence = 0;; sequence++) {
    int level = sense();
    // Saves the sample, so that a packet sent again says the same.
    checkpoint();
    history[sequence % HISTORY] = level;

    int known = sequence < HISTORY ? (int)sequence + 1 : HISTORY;
    int sum = 0;
    for (int i = 0; i < known; i++)
      sum += history[i];
    transmit(sequence, sum / known);
  }
}
