#include "agents/claude/titles.h"

#include <algorithm>
#include <ranges>

#include "base/text/text.h"

namespace wi::claude {
namespace {

constexpr int kSummaryRank = 1;
constexpr int kModelTitleRank = 2;
constexpr int kCustomTitleRank = 3;
constexpr std::size_t kMaxAwaitedSummaries = 256;

}  // namespace

void TitleChooser::read(const Line& line, const RecentLines& recent_lines, std::vector<Event>& events) {
  if (trim(line.title).empty()) return;
  if (line.type == "custom-title") offer(kCustomTitleRank, line.title, events);
  if (line.type == "ai-title") offer(kModelTitleRank, line.title, events);
  if (line.type != "summary") return;
  if (line.leaf_uuid.empty() || recent_lines.contains(line.leaf_uuid))
    return offer(kSummaryRank, line.title, events);
  if (awaited_lines.size() == kMaxAwaitedSummaries) {
    awaited_lines.erase(awaited_lines.begin());
    awaited_titles.erase(0, awaited_titles.find('\n') + 1);
  }
  awaited_lines.push_back(RecentLines::hash_of(line.leaf_uuid));
  awaited_titles.append(excerpt(line.title, kTitleGraphemes)).push_back('\n');
}

void TitleChooser::note_line(std::string_view id, std::vector<Event>& events) {
  if (awaited_lines.empty()) return;
  const auto awaited = std::ranges::find(awaited_lines | std::views::reverse, RecentLines::hash_of(id));
  if (awaited == awaited_lines.rend()) return;
  offer(kSummaryRank,
        lines_of(awaited_titles).at(static_cast<std::size_t>(awaited_lines.rend() - awaited - 1)), events);
}

void TitleChooser::offer(int rank, std::string_view title, std::vector<Event>& events) {
  if (rank < best_rank) return;
  best_rank = rank;
  events.push_back({.what = event::TitleChanged{std::string(title)}});
}

}  // namespace wi::claude
