/* frost_log_bug.c, fixed: the checkpoint comes after the sample and saves it, so a replay that writes NVM
 * takes the same branch as before.
 *
 * Try: brownout sweep examples/frost_log_fixed.c --input sense=3,-2,5,-1,-4,2
 */
#include <brownout.h>
#include <stdbool.h>
#include <stdio.h>

enum { NIGHTS = 6 };

// The temperature in degrees. --input gives its values.
int sense(void);

NVM bool frosty[NIGHTS];
NVM bool mild[NIGHTS];

int main(void) {
  for (int night = 0; night < NIGHTS; night++) {
    int temperature = sense();
    checkpoint();
    if (temperature < 0)
      frosty[night] = true;
    else
      mild[night] = true;
  }
  checkpoint();

  int frostyNights = 0, mildNights = 0;
  for (int night = 0; night < NIGHTS; night++) {
    frostyNights += frosty[night];
    mildNights += mild[night];
  }
  printf("%d frosty nights, %d mild\n", frostyNights, mildNights);
  return 0;
}
