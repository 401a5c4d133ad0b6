#include "supply/device.h"
#include "supply/text_file.h"
#include "tests/support/errors.h"
#include "tests/support/scratch.h"

#include <cmath>

namespace brownout::supply {
namespace {

using test::expectError;

constexpr const char* folder = BROWNOUT_SOURCE_DIR "/devices";
constexpr const char* stored = BROWNOUT_SOURCE_DIR "/tests/supply/stored/version-1.toml";

Device edited(std::string_view from, std::string_view to) {
  std::string text = readTextFile(stored, 1);
  text.replace(text.find(from), from.size(), to);
  return loadDevice(test::Scratch().write("device.toml", text), folder);
}

TEST(Device, VersionOneKeepsItsMeaning) {
  const Device device = loadDevice(stored, folder);
  EXPECT_EQ(device.name, "version-1");
  EXPECT_EQ(device.target, "thumbv7m");
  EXPECT_EQ(device.cpu.core, costs::Core::CortexM3);
  EXPECT_FALSE(device.cpu.hasMultiplier);
  EXPECT_EQ(device.sramBytes, 4096);
  EXPECT_EQ(device.nvmBytes, 65000);
  EXPECT_EQ((std::vector{device.clockHertz, device.fetchWaits, device.nvmReadWaits, device.nvmWriteWaits}),
            (std::vector<double>{24e6, 0.25, 1, 2}));
  EXPECT_EQ((std::vector{device.cycleJoules, device.nvmReadJoules, device.nvmWriteJoules, device.sleepWatts}),
            (std::vector{300e-12, 0.4e-9, 3.6e-9, 3e-6}));
  EXPECT_EQ((std::vector{device.onVolts, device.offVolts, device.maxVolts, device.leakOhms}),
            (std::vector{3.0, 1.8, 3.6, 1e7}));
  int count = 0;
  for (const Activity& activity :
       {device.boot, device.wake, device.voltageReading, device.input, device.output, device.print}) {
    EXPECT_DOUBLE_EQ(activity.seconds, ++count * 1e-3);
    EXPECT_DOUBLE_EQ(activity.joules, count * 1e-9);
  }
  EXPECT_EQ(device.calls.at("transmit").joules, 7e-6);
}

TEST(Device, ThoseSuppliedLoadByName) {
  EXPECT_EQ(loadDevice("MSP430FR5969", folder).name, "msp430fr5969");
  EXPECT_EQ(loadDevice("msp430fr5994", folder).nvmBytes, 256 * 1024);
  EXPECT_EQ(loadDevice("cortex-m0plus", folder).cpu.core, costs::Core::CortexM0Plus);
  expectError([] { loadDevice("msp430fr5996", folder); }, {"cortex-m0plus, msp430fr5969, msp430fr5994"});
  expectError([] { loadDevice("absent.toml", folder); }, {"absent.toml: No such file"});
}

TEST(Device, LeakageCanBeNone) {
  EXPECT_TRUE(std::isinf(edited("\"10M\"", "\"inf\"").leakOhms));
  EXPECT_TRUE(std::isinf(edited("\"10M\"", "inf").leakOhms));
}

TEST(Device, MistakesNameTheirLine) {
  const std::array<std::string_view, 4> cases[] = {{"version = 1", "version = 2", ":2:", "reads version 1"},
                                                   {"clock =", "clok =", ":8:", "unknown key 'cpu.clok'"},
                                                   {"[calls]", "[call]", ":37:", "unknown key 'call'"},
                                                   {"clock = \"24MHz\"", "", ":4:", "'cpu.clock' is missing"},
                                                   {"\"24MHz\"", "24MHz", ":8:", ""},
                                                   {"\"24MHz\"", "24", ":8:", "with its unit"},
                                                   {"\"thumbv7m\"", "\"msp430\"", ":5:", "runs thumbv7m"},
                                                   {"\"cortex-m3\"", "\"avr\"", ":6:", "none of"},
                                                   {"\"4KiB\"", "\"4KB\"", ":11:", "2KiB"},
                                                   {"0.25", "-1", ":13:", "cycles"},
                                                   {"\"300pJ\"", "300", ":18:", "no unit"},
                                                   {"\"3.0V\"", "\"1.8V\"", ":24:", "above 'off'"},
                                                   {"\"3600mV\"", "\"2V\"", ":26:", "below 'on'"},
                                                   {"\"10M\"", "0", ":27:", "inf"},
                                                   {"\"7ms\"", "0", ":38:", "calls.transmit.time"}};
  for (const auto& mistake : cases)
    expectError([&] { edited(mistake[0], mistake[1]); }, {mistake[2], mistake[3]});
}

} // namespace
} // namespace brownout::supply
