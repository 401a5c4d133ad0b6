#include "supply/source.h"
#include "tests/support/errors.h"
#include "tests/support/scratch.h"

namespace brownout::supply {
namespace {

using test::expectError;

using namespace std::string_view_literals;

Source traceOf(std::string_view text, const TraceOptions& options = {}) {
  return loadTrace(test::Scratch().write("trace.csv", text), options);
}

/// Three samples of 2 ms.
void expectSamples(std::string_view text, const TraceOptions& options = {},
                   const std::vector<double>& levels = {1.5e-3, 0.25e-3, 3e-3}) {
  SCOPED_TRACE(text);
  try {
    const Source source = traceOf(text, options);
    ASSERT_EQ(source.pieces().size(), levels.size());
    for (size_t i = 0; i < levels.size(); ++i) {
      EXPECT_NEAR(source.pieces()[i].seconds, 2e-3, 1e-15);
      EXPECT_NEAR(source.pieces()[i].level, levels[i], 1e-15);
    }
  } catch (const Error& error) {
    ADD_FAILURE() << error.what();
  }
}

void expectRefused(std::string_view text, const TraceOptions& options,
                   std::initializer_list<std::string_view> parts) {
  expectError([&] { traceOf(text, options); }, parts);
}

TEST(Trace, EveryWayOfSavingGivesTheSameSamples) {
  for (const char* text : {
           "time_ms,power_mW\n0,1.5\n2,0.25\n4,3\n",
           "\xef\xbb\xbftime_ms,power_mW\r\n0,1.5\r\n2,0.25\r\n4,3",
           "time_ms,power_mW\r0,1.5\r2,0.25\r4,3\r",
           "Time (s)\tPower [\u00b5W]\n1.000\t1500\n1.002\t250\n1.004\t3e3\n",
           "Zeit (ms);Leistung (mW)\n0;1,5\n2;0,25\n4;3\n",
           "\"time_ms\",\"power_mW\"\n\"0\",\"1,5\"\n\"2\",\"0,25\"\n\"4\",\"3\"\n",
           "time_s,power_uW\n0,\"1,500\"\n0.002,250\n0.004,\"3,000\"\n",
           "Roof, day 2\nRate,500\n\nTIME_MS,POWER_MW,,\n0,1.5,,\n,,,\n2, 0.25,,\n# dusk\n4,+3,,\n\n",
           "# time_ms power_mW\n  0   1.5\n  2   0.25\n  4   3\n",
           "Time (ms)  Power (mW)\n0 1,5\n2 0,25\n4 3\n",
           "Time,Channel A\n(ms),(mW)\n\n0,1.5\n2,0.25\n4,3\n",
           "```\ntime,power_uW\nms,-\n0,1\u00a0500\n2,250\n4,3\u202f000\n```\n",
           "x-axis,1\nsecond,Watt\n0,1.5e-3\n2e-3,0.25e-3\n4e-3,3e-3\n",
           ",label,powerMW,timeMs,temp_C\n0,\"a, b\",1.5,0,20\n1,c,0.25,2,21\n2,d,3,4,22\n",
           "time_ms,power_mW,note\n0,1.5,start\n2,0.25,\n4,3,\n",
       })
    expectSamples(text);
  expectSamples("\xff\xfem\0W\0\n\0003\0"sv, {.sampleSeconds = 2e-3}, {3e-3});
}

TEST(Trace, OptionsSupplyWhatTheFileLacks) {
  expectSamples("0\t1.5\n2\t0.25\n4\t3\n", {.units = "ms,mW"});
  expectSamples("time_ms,power_mW\n0,1.5\n2,0.25\n4,3\n", {.loadOhms = 100, .units = "s,V"});
  expectSamples("1.5\n0.25\n3\n", {.sampleSeconds = 2e-3, .units = "mW"});
  expectSamples("power_mW\n1,5\n0,25\n3,0\n", {.sampleSeconds = 2e-3});
  expectSamples("1,5\n0,25\n3,0\n", {.sampleSeconds = 2e-3, .units = "mW", .decimalMark = "comma"});
  expectSamples("time,p_mW\n12:00:01,1.5\n12:00:01,0.25\n12:00:01,3\n", {.sampleSeconds = 2e-3});
  for (const char* column : {"3", "B (mW)", "b"})
    expectSamples("t_ms,A (mW),B (mW)\n0,9,1.5\n2,9,0.25\n4,9,3\n", {.column = column});
  expectSamples("t_ms;p_uW\n0;1,500\n2;250\n4;3,000\n", {.decimalMark = "point"});
  EXPECT_FALSE(traceOf("t_s,p_W\n0,1\n1,1\n", {.repeats = false}).repeats());
}

TEST(Trace, AVoltageIsReadAcrossALoadOrBehindAResistor) {
  const char* text = "time_ms,voltage_mV\n0,2000\n2,100\n4,-1000\n";
  expectSamples(text, {.loadOhms = 1000}, {4e-3, 1e-5, 1e-3});
  expectSamples(text, {.sourceOhms = 560}, {1.7, 0, 0});
  expectSamples(text, {.sourceOhms = 560, .diodeVolts = 0}, {2, 0.1, 0});
  EXPECT_EQ(traceOf(text, {.sourceOhms = 560}).ohms(), 560);
  EXPECT_FALSE(traceOf(text, {.loadOhms = 560}).isVoltage());
  expectSamples("7\t2\n8\t1\n", {.loadOhms = 1000, .sampleSeconds = 2e-3}, {4e-3, 1e-3});
  expectRefused(text, {}, {":1:", "--trace-load", "--source-resistance"});
  expectRefused(text, {.loadOhms = 1, .sourceOhms = 1}, {"give one"});
}

TEST(Trace, UnknownUnitsAreNotGuessed) {
  expectRefused("Title\ntime,power_mW\n0,1\n1,2\n", {}, {":2:", "--trace-units", "--sample-period"});
  expectRefused("time_s,power\n0,1\n1,2\n", {.loadOhms = 1}, {":1:", "'power'", "--trace-units"});
  expectRefused("time_s,power (mW/cm2)\n0,1\n1,2\n", {}, {"--trace-units"});
  expectRefused("time_s,current_mA\n0,1\n1,2\n", {.loadOhms = 1}, {"--trace-units"});
  expectRefused("timestamps,p_W\n0,1\n1,2\n", {}, {"--trace-units"});
  expectRefused("time_s,voltage\n0,1\n1,2400\n", {.loadOhms = 1}, {":3:", "--trace-units mV"});
  expectRefused("t_s,a_W,b_W\n0,1,1\n1,2,2\n", {}, {"--trace-column", "'b_W'"});
  expectRefused("t_s,a_W\n0,1\n1,2\n", {.column = "c"}, {"matches nothing"});
  expectRefused("t_ms;p_uW\n0;1,500\n2;250\n", {}, {":2:", "--trace-decimal"});
  expectRefused("0,5\n0,25\n", {.sampleSeconds = 1, .units = "mW"}, {":2:", "--trace-decimal"});
  expectRefused("p_W\n1\n2\n", {}, {"--sample-period"});
}

TEST(Trace, BadTimesNameTheLineAndTheOption) {
  expectRefused("t_s,p_W\n0,1\n\n2,1\n1,1\n", {}, {":5:", "backward", "--sample-period"});
  expectRefused("t_s,p_W\n0,1\n0,1\n", {}, {":3:", "stands still", "--sample-period"});
  const char* leap = "t_s,p_W\r\n0,1\r\n1,1\r\n2,1\r\n40003,1\r\n40004,1\r\n";
  expectRefused(leap, {}, {":5:", "leaps", "--sample-period", "--trace-gaps"});
  EXPECT_EQ(traceOf(leap, {.sampleSeconds = 1}).period(), 5);
  EXPECT_EQ(traceOf(leap, {.allowsGaps = true}).period(), 40005);
}

TEST(Trace, NoDamagedRowIsPassedOver) {
  expectRefused("t_s,p_mW\nNaN,NaN\n1,1\n2,1\n", {.units = "s,W"}, {":2:", "'NaN'"});
  expectSamples("t_s,p_mW\nNaN,1.5\n1,0.25\n2,3\n", {.sampleSeconds = 2e-3});
  expectRefused("t_s,p_W\n0,1\n1,NaN\n2,1\n", {}, {":3:", "'NaN'"});
  expectRefused("t_s,p_W\n0,\n1,1\n2,1\n", {}, {":2:", "nothing in column 2"});
  expectRefused("O,1\n1,1\n2,1\n", {.units = "s,W"}, {":1:", "'O'"});
  expectRefused("t_s,p_W\nO,1\n1,1\n2,1\n", {.units = "s,W"}, {":2:", "'O'"});
  expectRefused("t_s,p_W\n0,1\n1,1,500\n2,1\n", {}, {":3:", "3 cells"});
  expectRefused("t_s,p_W\n0,1\n#DIV/0!,1\n2,1\n", {}, {":3:", "'#DIV/0!'"});
  expectRefused("t_s,p_W\n0,1\n1,-1\n", {}, {":3:", "negative"});
  expectRefused("t_s,p_W\n", {}, {"no rows"});
  expectRefused("", {}, {"no rows"});
}

TEST(Trace, APrefixMayStandApartFromItsUnit) {
  for (const std::string header : {"time_m_s,power_m_w", "Time M S,Power M W", "time_ms,power milli watts"})
    expectSamples(header + "\n0,1.5\n2,0.25\n4,3\n");
}

TEST(Trace, TheExampleLoads) {
  EXPECT_NEAR(loadTrace(BROWNOUT_SOURCE_DIR "/examples/passing_reader.csv", {}).period(), 4, 1e-12);
}

} // namespace
} // namespace brownout::supply
