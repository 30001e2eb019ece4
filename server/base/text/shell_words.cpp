#include "base/text/shell_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>
#include <utility>

#include "base/process/platform.h"

namespace wi {

std::vector<std::string> split_shell_words(std::string_view line) {
  std::vector<std::string> words;
  bool is_in_word = false;
  char quote = '\0';
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char each = line[at];
    if (quote == '\0' && (each == ' ' || each == '\t')) {
      is_in_word = false;
      continue;
    }
    const bool is_first = !std::exchange(is_in_word, true);
    if (is_first) words.emplace_back();
    const std::string_view shell_operators = quote == '\0' ? "|&;<>$`\n" : "$`";
    const bool may_escape =
        quote == '\0' || (quote == '"' && line.substr(at + 1, 1).find_first_of("\"\\$`") == 0);
    if (each == '\\' && may_escape && at + 1 < line.size()) {
      words.back() += line[++at];
    } else if (each == quote || (quote == '\0' && (each == '"' || each == '\''))) {
      quote = quote == '\0' ? each : '\0';
    } else if (is_first && line.substr(at).starts_with("~/")) {
      words.back() = platform::home_folder();
    } else if (quote != '\'' && shell_operators.find(each) != std::string_view::npos) {
      throw std::invalid_argument(
          fmt::format("it is run without a shell, so {:?} would not work. Write sh -c '...' for one", each));
    } else {
      words.back() += each;
    }
  }
  if (quote != '\0') throw std::invalid_argument("a quote in it is not closed");
  if (words.empty()) throw std::invalid_argument("it is empty");
  return words;
}

std::string shell_quote(const std::string& word) {
  const auto is_plain = [](unsigned char each) {
    return std::isalnum(each) != 0 ||
           std::string_view("_-./").find(static_cast<char>(each)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char each : word) quoted += each == '\'' ? R"('\'')" : std::string(1, each);
  return quoted + '\'';
}

}  // namespace wi
