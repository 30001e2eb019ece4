#include <doctest/doctest.h>

#include "base/process/platform.h"
#include "config/config_file.h"
#include "support.h"

namespace wi::test {
namespace {

ConfigFile parse(std::string_view text) {
  return parse_config(text, "/etc/wi/config.json");
}

std::string error_message_for(std::string_view text) {
  try {
    parse(text);
    return "none";
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace

TEST_CASE("a comma before a bracket stays if it is within a text") {
  CHECK(parse(R"({"secretFiles": ["a,]", "b\",}",],})").overrides.secret_files ==
        std::vector<std::string>{"a,]", "b\",}"});
}

TEST_CASE("a config file reads the same however it was saved or typed") {
  for (const char* text :
       {R"({"maxEntriesPerDir": 5})", "\xEF\xBB\xBF{\r\n\r\n\t\"maxEntriesPerDir\": 5\r\n}\r\n",
        "// note\n{/* 说明 */ \"maxEntriesPerDir\": 5} // end", R"({"MAXENTRIESPERDIR": 5.0})",
        "{\"secretFiles\": [\"a\",], \"maxEntriesPerDir\": 5, // the last, \"}\r\n /* ] */ }",
        R"({"$schema": "x", "port": null, "maxEntriesPerDir": 5})"}) {
    CAPTURE(text);
    const ConfigFile config = parse(text);
    CHECK(config.overrides.max_entries_per_dir == 5);
    CHECK(config.warnings.empty());
  }
  CHECK_FALSE(parse("").overrides.port);
  CHECK_FALSE(parse("// nothing yet").overrides.port);
}

TEST_CASE("relative paths start at the file's folder") {
  const SettingOverrides overrides =
      parse(R"({"roots": ["a/", "/b/../c"], "stateDir": "../state"})").overrides;
  const Path top = platform::absolute_path("/");
  CHECK(overrides.roots == std::vector{top / "etc/wi/a", top / "c"});
  CHECK(overrides.state_dir == top / "etc/state");
}

TEST_CASE("an error names the file, the line or key, and what is allowed") {
  for (const char* value : {"0", "100001", "1.5", "-1", "\"50\"", "true", "[]"}) {
    CHECK(error_message_for(std::string(R"({"maxEntriesPerDir":)") + value + "}") ==
          std::string(
              R"(/etc/wi/config.json: "maxEntriesPerDir" must be a whole number from 1 to 100000, not )") +
              value);
  }
  const auto mentions = [](std::string_view text, std::string_view words) {
    return error_message_for(text).find(words) != std::string::npos;
  };
  CHECK(mentions("{\n\"port\": 1\n\"roots\": []}", "line 3, `\"roots\": []}`"));
  CHECK(mentions("{\r\n  “port”：1\r\n}", "line 2, `“port”：1`"));
  CHECK(mentions("{\n\"port\": 1\n\n", "line 2"));
  CHECK(mentions(R"({"port": 1e999})", "too large"));
  CHECK(mentions("{\"port\": 1,,}", "a comma between items"));
  CHECK(mentions("{\"roots\": [,]}", "a comma between items"));
  CHECK(mentions(R"({"port": 1, "Port": 2})", "\"Port\" is set twice"));
  CHECK(mentions(R"({"roots": [1]})", "\"roots\" must be a list of folders"));
  CHECK(mentions(R"({"openCommand": ["a\u0000b"]})", "\"openCommand\" must be"));
  CHECK(mentions(R"({"sessionDirs": {"nobody": "/a"}})", "by agent (dsh, claude, codex, workbuddy)"));
  CHECK(mentions("[]", "one object"));
  CHECK(mentions(std::string("\xFF\xFE{\0}\0", 6), "UTF-8"));
  CHECK(mentions(repeated("[", 100000), "nests deeper than 256"));
}

TEST_CASE("an unknown key is a warning that names the nearest known one") {
  const ConfigFile config = parse(R"({"max_entries_per_directory": 5, "port": 1})");
  CHECK(config.overrides.port == 1);
  REQUIRE(config.warnings.size() == 1);
  CHECK(config.warnings[0].message.ends_with(R"(Did you mean "maxEntriesPerDir"?)"));
}

}  // namespace wi::test
