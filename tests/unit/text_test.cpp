#include "base/text/text.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "base/json.h"
#include "support.h"

namespace wi::test {

TEST_CASE("UTF-16 length counts as JavaScript does") {
  CHECK(utf16_length("aé中") == 3);
  CHECK(utf16_length("😀𠮷") == 4);
}

TEST_CASE("a piece is found at every position and of every length, as the standard search finds it") {
  for (const std::size_t length : {1U, 2U, 15U, 16U, 17U, 64U, 65U}) {
    const std::string piece = "中" + std::string(length, 'a');
    for (std::size_t position = 0; position < 50; ++position) {
      const std::string text = std::string(position, 'a') + piece + std::string(position % 20, 'a');
      CHECK(find_fast(text, piece) == position);
      CHECK(find_fast(text, piece + "b") == std::string::npos);
      CHECK(find_fast(text, std::string(length, 'a')) == text.find(std::string(length, 'a')));
    }
  }
}

TEST_CASE("an excerpt collapses every kind of white space and adds nothing") {
  CHECK(excerpt(" \r\n a\t\tb\u3000c\u00A0d\u2028e\uFEFF ", 120) == "a b c d e");
  CHECK(excerpt("abcdef", 4) == "abcd");
  CHECK(excerpt(" \n ", 4).empty());
}

TEST_CASE("trimming removes every kind of white space") {
  CHECK(trim("\u3000 a 中\r\n") == "a 中");
  CHECK(trim(" \t").empty());
  CHECK(trim("a\u3000\u00a0") == "a");
  CHECK(trim("\x80 a \x80 ") == "\x80 a \x80");
}

TEST_CASE("an excerpt never splits a grapheme") {
  for (const std::string grapheme :
       {"😀", "👨‍👩‍👧‍👦", "🇨🇳", "e\u0301", "👍🏽", "1️⃣", "\u1112\u1161\u11AB"}) {
    CAPTURE(grapheme);
    CHECK(excerpt("ab" + repeated(grapheme, 2), 3) == "ab" + grapheme);
    CHECK(excerpt("abc" + grapheme, 3) == "abc");
  }
}

TEST_CASE("an excerpt of one endless grapheme is still short") {
  CHECK(excerpt("a" + repeated("\u0301", 100000), 120).size() < 8000);
}

TEST_CASE("names sort as people expect") {
  const std::vector<std::string> sorted{
      ".env", "a1",    "A2",    "a02x", "a10", "a99999999999999999999998", "a99999999999999999999999", "B",
      "b",    "école", "Étude", "Zed",  "中"};
  std::vector<std::string> names(sorted.rbegin(), sorted.rend());
  std::ranges::sort(names, natural_less);
  CHECK(names == sorted);
}

TEST_CASE("text cannot steer a terminal") {
  CHECK(printable("a\x1b[31m\x07\u009B中") == "a\uFFFD[31m\uFFFD\uFFFD中");
  CHECK(printable(std::string("\xE2\x80") + "\xAE") == "\uFFFD");
}

TEST_CASE("text fits columns by its width") {
  CHECK(fit_to_columns("ab", 4) == "ab  ");
  CHECK(fit_to_columns("abcd", 4) == "abcd");
  CHECK(fit_to_columns("abcde", 4) == "abc…");
  CHECK(fit_to_columns("中文字", 4) == "中… ");
}

TEST_CASE("the nearest word ignores case") {
  CHECK(nearest_word("MAX_ENTRIES", {"port", "maxEntriesPerDir", "roots"}) == "maxEntriesPerDir");
  CHECK(nearest_word("root", {"port", "maxEntriesPerDir", "roots"}) == "roots");
}

TEST_CASE("JSON output escapes, and is UTF-8 whatever went in") {
  const Json body = Json::object({{"text", std::string("\"\\\n\0\xFF", 5)},
                                  {"none", std::optional<int>()},
                                  {"list", Json::array(std::vector{1, 2})},
                                  {"empty", Json::object({})}});
  CHECK(body.text() == R"({"text":"\"\\\n\u0000�","none":null,"list":[1,2],"empty":{}})");
}

TEST_CASE("nesting is measured outside strings only") {
  CHECK_FALSE(nests_deeper_than("[[[]]]", 3));
  CHECK(nests_deeper_than("[[[{}]]]", 3));
  CHECK_FALSE(nests_deeper_than(R"([[],[],[],"[[[\"[[["])", 3));
}

}  // namespace wi::test
