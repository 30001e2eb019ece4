#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "agents/claude/line.h"
#include "agents/common/line_tree.h"

namespace wi::claude {

/// Chooses a session's title among those that its log gives. It is part of a decoder's saved state.
///
/// Older builds write `summary` lines about any of the project's conversations into whichever log is open. So
/// a summary counts only if the line that it names is in this log, before it or after it.
struct TitleChooser {
  int best_rank = 0;
  /// These list the summaries whose line has not come yet. Each title ends in a line end.
  std::vector<std::uint32_t> awaited_lines;
  std::string awaited_titles;

  void read(const Line& line, const RecentLines& recent_lines, std::vector<Event>& events);
  void note_line(std::string_view id, std::vector<Event>& events);

  void fields(auto visit) {
    visit(best_rank);
    visit(awaited_lines);
    visit(awaited_titles);
  }

 private:
  void offer(int rank, std::string_view title, std::vector<Event>& events);
};

}  // namespace wi::claude
