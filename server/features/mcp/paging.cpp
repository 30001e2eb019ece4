#include "features/mcp/paging.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/text/text.h"
#include "session/outline.h"

namespace wi::mcp {
namespace {

constexpr std::size_t kMinPageTokens = 300;
constexpr std::size_t kMaxPageTokens = 20'000;
/// This holds for Chinese and for code too, where a token is shorter than in English prose.
constexpr std::size_t kBytesPerToken = 3;
constexpr std::size_t kHeadingBytes = 500;
constexpr std::size_t kFooterBytes = 100;

/// A page ends at a line's end, unless that would leave most of it empty.
std::vector<std::string_view> split_into_pages(std::string_view text, std::size_t page_bytes) {
  std::vector<std::string_view> pages;
  while (text.size() > page_bytes) {
    std::string_view page = first_bytes(text, page_bytes);
    if (const std::size_t end = page.rfind('\n') + 1; end > page.size() / 2) page = page.substr(0, end);
    text.remove_prefix(pages.emplace_back(page).size());
  }
  pages.push_back(text);
  return pages;
}

}  // namespace

std::string page_of(const Answer& answer, const Redactor& redactor, const Parameters& arguments) {
  const std::size_t tokens =
      std::clamp(arguments.count("maxTokens", kDefaultPageTokens), kMinPageTokens, kMaxPageTokens);
  const std::string heading(first_bytes(redactor.redacted(to_valid_utf8(answer.heading)), kHeadingBytes));
  const std::string body = redactor.redacted(to_valid_utf8(answer.body));
  const std::vector<std::string_view> pages =
      split_into_pages(body, (tokens * kBytesPerToken) - heading.size() - kFooterBytes);

  const std::size_t number = arguments.count("page", 1);
  if (number == 0 || number > pages.size())
    throw bad_parameter("page", fmt::format("from 1 to {}", pages.size()), std::to_string(number));
  const std::string footer =
      number == pages.size()
          ? ""
          : fmt::format("\n[Page {} of {}. For more, call again with the same arguments and page: {}.]",
                        number, pages.size(), number + 1);
  return fmt::format("{}\n\n{}{}", heading, pages[number - 1], footer);
}

std::string without_cut_secret(std::string_view stored_excerpt) {
  // A prompt's summary is the shortest excerpt that is stored, and shortening drops a final space.
  constexpr std::size_t kShortestCutText = kSummaryGraphemes - 2;
  if (stored_excerpt.size() < kShortestCutText) return std::string(stored_excerpt);
  std::string_view kept = stored_excerpt;
  while (!kept.empty() && kept.back() > ' ' && kept.back() <= '~') kept.remove_suffix(1);
  const bool is_plain_word = stored_excerpt.find_first_not_of("abcdefghijklmnopqrstuvwxyz.,?!",
                                                              kept.size()) == std::string_view::npos;
  return is_plain_word ? std::string(stored_excerpt) : std::string(kept) + "…";
}

}  // namespace wi::mcp
