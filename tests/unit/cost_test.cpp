// Rates here are round, so that each expected cost can be checked by eye.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "config/config_file.h"
#include "features/usage/session_cost.h"
#include "support.h"

namespace wi::test {
namespace {

constexpr Time kHour = Time{3600} * 1000;
constexpr Time kNewYear2026 = 1767225600000;

PriceTable prices(std::string_view json) {
  return parse_config(fmt::format(R"({{"prices": {}}})", json), "/config.json").overrides.prices.value();
}

Pricer pricer_of(const PriceTable& table) {
  return Pricer(std::make_shared<const Prices>(Prices{{{PriceOrigin::Config, table}}}));
}

std::optional<double> dollars(const PriceTable& table, const char* model, Tokens tokens, Time time = 0) {
  return pricer_of(table).dollars_for(ModelCall{.time = time, .model = model, .tokens = tokens});
}

/// Builds a log of model calls with chosen usage, and describes the cache breaks found in it.
struct CacheScenario {
  DshLog log;

  explicit CacheScenario(int version = 0) : log(version) {
    log.start_turn();
    model("m");
    if (version < 3) preamble("system", "tool");
  }
  void model(std::string_view name) {
    log.event("request/context", fmt::format(R"({{"model":"{}"}})", name));
  }
  void preamble(std::string_view system, std::string_view tool) {
    log.event("request/header",
              fmt::format(R"({{"header":{{"system":"{}","tools":[{{"name":"{}"}}]}}}})", system, tool));
  }
  std::int64_t call(std::int64_t uncached_input, std::int64_t cached) {
    return log.reply("r", usage(uncached_input, 0, cached));
  }

  std::string breaks() const {
    Pricer pricer = pricer_of(prices(R"({"m": {"input": 10, "output": 0, "cacheRead": 1}})"));
    const Session session = log.read();
    std::string all;
    for (const usage::CacheBreak& found : usage::find_cache_breaks(session.records.calls, pricer)) {
      all += fmt::format("{} missed {} for {:.4f}", found.call->index, found.missed_tokens,
                         found.extra_dollars.value_or(-1));
      for (const std::string_view cause : usage::causes_of(found)) all += fmt::format(" {}", cause);
      all += ';';
    }
    return all;
  }
};

}  // namespace

TEST_CASE("each kind of token has its rate, and a cache rate that is not given is the input's") {
  const Tokens tokens{1000000, 2000000, 3000000, 4000000};
  CHECK(dollars(prices(R"({"m": {"input": 1, "output": 10, "cacheRead": 0.5, "cacheWrite": 2}})"), "m",
                tokens) == 48);
  CHECK(dollars(prices(R"({"m": {"INPUT": 1, "Output": 10}})"), "m", tokens) == 46);
}

TEST_CASE("the last price that holds wins: by date, by hour and by the size of the prompt") {
  const PriceTable table = prices(R"({"m": [
    {"from": "2026-01-01", "input": 1, "output": 0},
    {"from": "2026-01-01", "hours": "23:00-02:00", "input": 2, "output": 0},
    {"above": 1000000, "input": 5, "output": 0}]})");
  const auto at = [&](Time time) {
    return dollars(table, "m", {.uncached_input = 1000000}, kNewYear2026 + time);
  };
  CHECK_FALSE(at(-1));
  CHECK(at(0) == 2);
  CHECK(at((2 * kHour) - 1) == 2);
  CHECK(at(2 * kHour) == 1);
  CHECK(at(23 * kHour) == 2);
  CHECK(dollars(table, "m", {.uncached_input = 1000000, .cache_read = 1000000}) == 10);
}

TEST_CASE("a name beats a pattern, a longer pattern a shorter, and an unknown model is unpriced") {
  const PriceTable table = prices(R"({"a*": {"input": 1, "output": 0}, "a-long*": {"input": 2, "output": 0},
                                      "A-Long": {"input": 3, "output": 0}, "b[1m]": {"input": 0, "output": 0}})");
  const Tokens million{.uncached_input = 1000000};
  CHECK(dollars(table, "a1", million) == 1);
  CHECK(dollars(table, "a-longer", million) == 2);
  CHECK(dollars(table, "vendor/a-LONG", million) == 3);
  CHECK(dollars(table, "b[1m]", million) == 0);
  CHECK_FALSE(dollars(table, "c", million));
  CHECK_FALSE(dollars(prices(R"({"*": {"input": 1, "output": 1}})"), "", million));
}

TEST_CASE("a price that cannot be right is refused with the path of its key") {
  for (const auto& [json, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"([])", R"("prices" must be an object)"},
           {R"({"m": 3})", R"("prices.m" must be an object with "input")"},
           {R"({"m": []})", R"("prices.m" must be)"},
           {R"({"m": {"input": 1}})", R"("prices.m" must be)"},
           {R"({"m": {"input": "$1", "output": 1}})", R"("prices.m.input" must be a number)"},
           {R"({"m": {"input": -1, "output": 1}})", R"("prices.m.input" must be a number)"},
           {R"({"m": {"input": 1, "output": 1, "cache_read": 1}})",
            R"(is unknown. Did you mean "cacheRead"?)"},
           {R"({"m": {"input": 1, "output": 1, "from": "2026-02-30"}})", R"("prices.m.from" must be a date)"},
           {R"({"m": {"input": 1, "output": 1, "hours": "9-17"}})", R"("prices.m.hours" must be two)"},
           {R"({"m": {"input": 1, "Input": 2, "output": 1}})", R"("Input" is set twice)"},
       }) {
    CHECK_THROWS_WITH(prices(json), doctest::Contains(message));
  }
}

TEST_CASE("a cache break is a large miss, with its extra cost and whatever changed before it") {
  CacheScenario scenario;
  scenario.call(10000, 0);
  const std::int64_t reply = scenario.call(2000, 10000);
  std::string expected = "2 missed 10000 for 0.0900";
  SUBCASE("nothing changed") {
    scenario.preamble("system", "tool");  // A resume logs the same preamble again.
  }
  SUBCASE("the system prompt changed") {
    scenario.preamble("other", "tool");
    expected += " system-prompt";
  }
  SUBCASE("the tools changed, and then the session was idle") {
    scenario.preamble("system", "other");
    scenario.log.time_passed += kHour;
    expected += " tools idle";
  }
  SUBCASE("a slow reply is not idle time") {
    scenario.log.event("step/start", "{}");
    scenario.log.time_passed += kHour;
  }
  SUBCASE("the model changed") {
    scenario.model("unpriced");
    expected = "2 missed 10000 for -1.0000 model-switch";
  }
  SUBCASE("a compaction, whose own call is not a break") {
    scenario.log.declare_removal("compaction/summary", reply, reply, 9);
    expected = "3 missed 10000 for 0.0900 compaction";
  }
  scenario.call(0, 0);  // This attempt failed before it used any tokens.
  scenario.call(11000, 2000);
  scenario.call(1000, 13000);
  CHECK(scenario.breaks() == expected + ';');
}

TEST_CASE("from v3 the system prompt is a message, and only a different text counts as a change") {
  CacheScenario scenario(3);
  scenario.log.message("system/message", text_block("one"));
  scenario.call(5000, 5000);
  scenario.log.message("system/message", text_block("one"));
  scenario.call(10000, 0);
  scenario.log.message("system/message", text_block("two"));
  scenario.call(10000, 0);
  CHECK(scenario.breaks() == "1 missed 10000 for 0.0900;2 missed 10000 for 0.0900 system-prompt;");
}

TEST_CASE("small misses, a shorter prompt and a provider without a cache are not cache breaks") {
  CacheScenario small;
  small.call(1000, 0);
  small.call(100000, 0);
  small.call(19000, 81000);
  small.call(500, 8000);
  CHECK(small.breaks().empty());

  CacheScenario uncached;
  for (int i = 0; i < 3; ++i) uncached.call(50000, 0);
  CHECK(uncached.breaks().empty());
  uncached.call(0, 50000);
  CHECK(uncached.breaks().empty());
}

TEST_CASE("the second call can be a break, although no cache has been seen yet") {
  CacheScenario scenario;
  scenario.call(10000, 0);
  scenario.preamble("other", "tool");
  scenario.call(10000, 0);
  CHECK(scenario.breaks() == "1 missed 10000 for 0.0900 system-prompt;");
}

}  // namespace wi::test
