#include "agents/common/json_lines.h"

#include <doctest/doctest.h>

#include <string>

namespace wi {

TEST_CASE("a long string that is read twice fails its line, and does not overrun the parser's buffer") {
  const std::string text(100'000, 'x');
  const std::string line = R"({"text":")" + text + R"("})";
  CHECK(
      read_json_text(line, [&](fields::Object& row) { CHECK(fields::text_or_empty(row, "text") == text); }));
  CHECK_FALSE(read_json_text(line, [](fields::Object& row) {
    for (int round = 0; round < 2; ++round) fields::text_or_empty(row, "text");
  }));
}

}  // namespace wi
