#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "history/text_index.h"
#include "session/place.h"

namespace wi {

enum class HitField : std::uint8_t { Title, Folder, Id, Prompt, Reply, Tool };

struct Hit {
  const Shelved* log = nullptr;
  HitField field = HitField::Title;
  std::optional<Place> place;  ///< Empty for a hit on the session as a whole.
  std::string call_id;
  Time time = 0;
  double score = 0;
  Snippet snippet;
};

struct SearchRequest {
  Query query;
  bool scans_tools = false;
  std::function<bool(const Card&)> accepts_session;
  std::function<bool(Time)> accepts_time;
};

/// The best first. An entry gives at most one hit for its prompt and replies, and one for each tool call. Of
/// the copies that forks hold, only the earliest session's counts.
std::vector<Hit> search(std::span<const Shelved> logs, TextIndex& index, const SearchRequest& request);

}  // namespace wi
