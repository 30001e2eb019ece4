#include <doctest/doctest.h>
#include <fmt/format.h>
#include <rapidcheck.h>

#include <algorithm>
#include <array>

#include "base/calendar.h"
#include "base/text/text.h"
#include "features/checkpoints/state_file.h"

namespace wi::checkpoints {
namespace {

/// These are lines that people type, and lines that trip a parser. "{}" becomes a number that no other line
/// has.
constexpr auto kTypedLines = std::to_array<std::string_view>({
    "A note {}",
    "笔记 {}",
    "- a bullet {}",
    "  - under it {}",
    "- [ ] my step {}",
    "2. [x] done {}",
    "- **Progress**: nearly {}",
    "| mine.c | Done | row {} |",
    "|---|---|",
    "## My section {}",
    "# Title {}",
    "### Small {}",
    "## Next Steps",
    "## 下一步",
    "##  active TASK ",
    "```",
    "~~~",
    "````c",
    "<!--",
    "-->",
    "<!-- remark {} -->",
    "<!-- workspace-inspector is handy {} -->",
    "",
    "---",
    "[later {}]",
    "    indented {}",
    "Last updated: by hand {}",
    "1. [ ] step 1",
    "step 2",
});

constexpr auto kLoggedTexts = std::to_array<std::string_view>({
    "step 1",
    "step 2",
    "步骤三",
    "## Next Steps",
    "``` fence",
    "<!-- open",
    "close -->",
    "| a | b |",
    "- dash",
    "1. numbered",
    "[bracketed]",
    "---",
    "<!-- workspace-inspector lines= -->",
});

std::string any_element(std::span<const std::string_view> texts) {
  return std::string(texts[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, texts.size()))]);
}

int any_below(int end) {
  return *rc::gen::resize(100, rc::gen::inRange(0, end));
}

SessionFacts any_facts() {
  SessionFacts facts;
  facts.session_id = any_below(4) == 0 ? "other" : "one";
  facts.first_request = any_element(kLoggedTexts);
  facts.task = any_below(4) == 0 ? "" : any_element(kLoggedTexts);
  facts.last_reply = any_below(2) == 0 ? "" : any_element(kLoggedTexts);
  if (any_below(4) > 0) facts.todos.emplace();
  for (int count = facts.todos ? any_below(5) : 0; count > 0; --count)
    facts.todos->push_back({"", any_element(kLoggedTexts), static_cast<TodoStatus>(1 + any_below(3))});
  for (int count = any_below(3); count > 0; --count)
    facts.files.push_back({any_element(kLoggedTexts), any_below(2) == 0, 1 + any_below(3)});
  for (int count = any_below(2); count > 0; --count) facts.failures.push_back({any_element(kLoggedTexts), 1});
  return facts;
}

/// A save may renumber a list.
std::string without_number(std::string_view line) {
  return std::string(line.substr(std::min(line.find_first_not_of("0123456789"), line.size())));
}

/// A state file that a person edits and the program saves, in turns.
struct SharedFile {
  std::string bytes;
  std::string line_end = "\n";
  std::vector<std::string> user_lines;  ///< The person has written these tagged lines and not removed them.
  int serial = 0;

  void edit() {
    const bool has_byte_order_mark = bytes.starts_with(kByteOrderMark);
    std::vector<std::string> lines;
    for (const std::string_view line :
         lines_of(std::string_view(bytes).substr(has_byte_order_mark ? kByteOrderMark.size() : 0)))
      lines.emplace_back(line.substr(0, line.find('\r')));
    const auto place = lines.begin() + any_below(static_cast<int>(lines.size()) + 1);
    const std::string tag = fmt::format("#{}#", ++serial);
    const int action = place == lines.end() ? 0 : any_below(5);
    if (action >= 3) std::erase(user_lines, without_number(*place));
    if (action == 4) {
      lines.erase(place);
    } else {
      const std::string& line =
          action == 3 ? * place += " and " + tag
                      : *lines.insert(place, fmt::format(fmt::runtime(any_element(kTypedLines)), tag));
      if (line.find(tag) != std::string::npos) user_lines.push_back(without_number(line));
    }
    bytes = has_byte_order_mark ? kByteOrderMark : "";
    for (const std::string& line : lines) bytes += line + line_end;
  }

  /// Returns the person's tagged lines that the file still has, in the file's order.
  std::vector<std::string> user_lines_in_file() const {
    std::vector<std::string> found;
    for (std::string_view line : lines_of(bytes)) {
      if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
      if (std::ranges::count(user_lines, without_number(line.substr(0, line.find('\r')))) > 0)
        found.push_back(without_number(line));
    }
    return found;
  }
};

constexpr Time kNow = 1'772'000'000'000;

std::string saved(const std::string& bytes, const SessionFacts& facts, Tier tier, Language language) {
  return StateFile(bytes).updated(facts, tier, {}, language, kNow);
}

}  // namespace

TEST_CASE(
    "over any edits and saves, a person's lines all stay, in order, and a second save changes nothing") {
  CHECK(rc::check([] {
    const auto language = static_cast<Language>(any_below(2));
    SharedFile file{any_below(2) == 0 ? std::string(kByteOrderMark) : "", any_below(2) == 0 ? "\r\n" : "\n"};
    file.edit();
    for (int round = 1 + any_below(6); round > 0; --round) {
      for (int edits = any_below(8); edits > 0; --edits) file.edit();
      const std::vector<std::string> before = file.user_lines_in_file();
      const bool had_byte_order_mark = file.bytes.starts_with(kByteOrderMark);
      const bool had_crlf = file.bytes.find('\r') != std::string::npos;
      const SessionFacts facts = any_facts();
      const auto tier = static_cast<Tier>(any_below(2));
      RC_LOG() << "--- before\n" << file.bytes;
      file.bytes = saved(file.bytes, facts, tier, language);
      RC_LOG() << "--- after\n" << file.bytes;

      RC_ASSERT(before.size() == file.user_lines.size());
      RC_ASSERT(file.user_lines_in_file() == before);
      RC_ASSERT(file.bytes.starts_with(kByteOrderMark) == had_byte_order_mark);
      RC_ASSERT(std::ranges::count(file.bytes, '\r') ==
                (had_crlf ? std::ranges::count(file.bytes, '\n') : 0));
      RC_LOG() << "--- again\n" << saved(file.bytes, facts, tier, language);
      RC_ASSERT(saved(file.bytes, facts, tier, language) == file.bytes);
    }
  }));
}

TEST_CASE("a file that nobody has edited holds only what the last save generated") {
  CHECK(rc::check([] {
    SessionFacts facts = any_facts();
    facts.todos = facts.todos.value_or(std::vector<Todo>());
    const auto content_after_save = [&](const std::string& earlier) {
      std::vector<std::string> lines;
      for (const StateFile file(saved(earlier, facts, Tier::Full, Language::English));
           const Section& section : file.document().sections) {
        lines.push_back(section.title);
        for (const ParsedLine& parsed : section.parsed_lines())
          lines.push_back(parsed.plain(Language::English));
      }
      return lines;
    };
    RC_ASSERT(content_after_save(saved("", any_facts(), Tier::Full, Language::English)) ==
              content_after_save(""));
  }));
}

TEST_CASE("a save replaces the \"Last updated\" time, and keeps the text after it") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"2026-03-01", ""},
      {"2026-03-01T09:30:15 by hand", " by hand"},
      {"2026-03-01: shipped", ": shipped"},
      {"2026-03-01 9:30: shipped", ": shipped"},
      {"2026-03-01 3 tests", " 3 tests"},
      {"2026-03-0112", " 12"},
      {"[date]:5", " :5"},
  };
  for (const auto& [typed, kept_suffix] : cases) {
    const std::string line = "Last updated: " + typed;
    CAPTURE(line);
    const std::string once = saved(line, {}, Tier::Quick, Language::English);
    CHECK(once.substr(0, once.find('\n')) == "Last updated: " + local_time(kNow) + kept_suffix);
    CHECK(saved(once, {}, Tier::Quick, Language::English) == once);
  }
}

}  // namespace wi::checkpoints
