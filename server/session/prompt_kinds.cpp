#include "session/prompt_kinds.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

#include "base/text/code_point.h"
#include "base/text/text.h"

namespace wi {
namespace {

/// A prompt that has words of several classes takes the kind of the last in this order.
enum class WordClass : std::uint8_t { Filler, Okay, Thanks, Assent, Choice };

constexpr auto kWordsByClass = std::to_array<std::string_view>({
    "please pls plz it that this them the one and then now so just s let lets you your we i for with on to "
    "from "
    "where left off work task session much very a lot is that's sounds looks me again 请 吧 的 了 啊 呢 吗 "
    "你 就 那 这样 个 "
    "一下 工作 任务",
    "ok okay okey k kk alright right fine 好 行 嗯 可以 收到 没问题",
    "thanks thank thx ty cheers great perfect nice good cool awesome excellent lgtm works 谢谢 多谢 感谢 "
    "辛苦 不错 很好",
    "yes y yeah yep yup sure continue proceed go ahead do carry keep going resume agreed agree approved "
    "approve "
    "confirm confirmed correct retry try next 是 对 继续 同意 确认 开始 执行 做 重试",
    "no n nope option both all neither first second third last b c d 1 2 3 4 5 6 不 否 选 方案 第 一 二 三 "
    "都 要 全部",
});

/// Removes the longest known word from the start of `text`, and returns its class.
std::optional<WordClass> take_word(std::string_view& text) {
  std::optional<WordClass> found;
  std::size_t length = 0;
  for (std::size_t index = 0; index < kWordsByClass.size(); ++index) {
    for (const std::string_view word : split(kWordsByClass[index], ' ')) {
      if (word.size() <= length || !text.starts_with(word)) continue;
      const auto is_latin = [](char each) { return std::isalnum(static_cast<unsigned char>(each)) != 0; };
      if (text.size() > word.size() && is_latin(word.back()) && is_latin(text[word.size()])) continue;
      found = static_cast<WordClass>(index);
      length = word.size();
    }
  }
  text.remove_prefix(length);
  return found;
}

bool is_list_item(std::string_view line) {
  if (line.starts_with("  ")) return true;
  line.remove_prefix(std::min(line.find_first_not_of('*'), line.size()) == 2 ? 2 : 0);
  const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  return digits > 0 ? line.substr(digits).starts_with('.') || line.substr(digits).starts_with(')')
                    : line.starts_with("- ") || line.starts_with("* ");
}

}  // namespace

std::size_t find_hand_off(std::string_view text) {
  for (const std::string_view first_line : {kHandOffStartInEnglish, kHandOffStartInChinese}) {
    const std::size_t at = text.find(first_line);
    if (at != std::string_view::npos && (at == 0 || trim(text.substr(at - 1, 1)).empty())) return at;
  }
  return std::string_view::npos;
}

PromptKind kind_of_prompt(std::string_view prompt) {
  constexpr std::size_t kLongestReactionBytes = 60;
  if (find_hand_off(prompt) != std::string_view::npos) return PromptKind::HandOff;
  if (prompt.size() > kLongestReactionBytes || has_question(prompt)) return PromptKind::Request;
  const std::string lower = ascii_lowercase(trim(prompt));
  if (lower == "a" || lower == "option a") return PromptKind::Choice;

  WordClass strongest = WordClass::Filler;
  for (std::string_view rest = lower; !rest.empty();) {
    if (const std::optional<WordClass> word = take_word(rest)) {
      strongest = std::max(strongest, *word);
    } else if (is_letter_or_digit(take_code_point(rest))) {
      return PromptKind::Request;
    }
  }
  constexpr std::array kKinds{PromptKind::Request, PromptKind::Assent, PromptKind::Thanks, PromptKind::Assent,
                              PromptKind::Choice};
  return kKinds[static_cast<std::size_t>(strongest)];
}

std::string_view proposal_in(std::string_view reply) {
  constexpr std::size_t kShortestStatementBytes = 24;
  constexpr std::size_t kSelfContainedBytes = 80;
  constexpr std::size_t kEnoughBytes = 1200;
  reply = trim(reply);
  if (reply.size() < kShortestStatementBytes && !has_question(reply)) return {};

  // Going backwards, a list needs the line that introduces it, and a short question needs what it is about.
  std::string_view ending;
  bool is_complete = false;
  for (const std::vector<std::string_view> lines = lines_of(reply);
       const std::string_view line : lines | std::views::reverse) {
    if (trim(line).empty()) continue;
    const bool is_item = is_list_item(line);
    if (!ending.empty() && (is_complete || ending.size() + line.size() > kEnoughBytes)) break;
    ending = {line.begin(), reply.end()};
    is_complete = !is_item && ending.size() >= kSelfContainedBytes;
  }
  return ending;
}

bool has_question(std::string_view text) {
  for (std::size_t at = text.find('?'); at != std::string_view::npos; at = text.find('?', at + 1)) {
    if (at + 1 == text.size() || std::string_view(" \r\n*_)\"").find(text[at + 1]) != std::string_view::npos)
      return true;
  }
  return text.find("？") != std::string_view::npos;
}

}  // namespace wi
