#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "agents/agent.h"

/// In some agents' logs each line names the line that it follows, so the log is a tree. A rewind leaves the
/// undone lines in the file, and the next prompt follows an earlier line. A decoder gives its lines to a
/// `RewindTracker`, in which `RecentLines` notices that this may have happened, and `TurnTree` works out what
/// was undone.
namespace wi {

/// Says how one line is linked into the tree. The views point into the line.
struct LineLink {
  std::string_view id;
  std::string_view parent_id;  ///< It is empty for a root.
  /// False for a line that always belongs to the latest turn. Parallel tool calls branch too, and undo
  /// nothing.
  bool may_branch = false;
};

/// Remembers the ids of the last few thousand lines. It is part of a decoder's saved state.
struct RecentLines {
  std::vector<std::uint32_t> hashes;
  std::size_t count_since_prompt = 0;
  /// True if a line since the last prompt follows one that is not known to be in that prompt's turn.
  bool has_branched = false;
  bool has_prompt = false;
  bool is_linked = false;  ///< Some programs write logs in which no line names another.

  static std::uint32_t hash_of(std::string_view id);

  void add(const LineLink& line);
  bool contains(std::string_view id) const;
  /// Call it when the last line turns out to begin an entry. Returns true if that entry may undo others.
  bool begin_entry();
  /// Call it when the log says that the conversation now ends at an earlier line.
  void forget_turn() { count_since_prompt = 0; }

  void fields(auto visit) {
    visit(hashes);
    visit(count_since_prompt);
    visit(has_branched);
    visit(has_prompt);
    visit(is_linked);
  }
};

/// Links each turn to the one that it follows. The turns that do not lead to the last one were undone.
class TurnTree {
 public:
  void add(const LineLink& line, const LogPosition& position);
  /// `prompt_id` names the last line, or a command shortly before it.
  void begin_entry(std::string_view prompt_id, const LogPosition& position);
  /// `leaf_id` is empty if nothing of the conversation is kept.
  void rewind_to(std::string_view leaf_id, const LogPosition& position);
  /// Call it when the first prompt can no longer be rewound to, so that a later root undoes nothing.
  void keep_history() { can_restart_ = false; }
  /// Call it when the conversation is cleared. What follows is a new conversation, which undoes nothing
  /// either.
  void continue_from_last_line();

  UndoneLines undone_lines() const;

 private:
  static constexpr std::int64_t kNoTurn = -1;

  struct Turn {
    std::int64_t parent = kNoTurn;
    LogPosition first_line;
  };
  struct Node {
    std::int64_t turn = kNoTurn;
    /// For a line that left the latest turn, this is where its branch began.
    LogPosition branch_start;
    bool is_root = false;
  };

  std::int64_t latest_turn() const { return std::ssize(turns_) - 1; }
  Node* find(std::string_view id);

  std::vector<Turn> turns_;
  std::unordered_map<std::uint64_t, Node> nodes_;
  Node* last_node_ = nullptr;
  bool can_restart_ = false;
  bool is_linked_ = false;
};

class RewindTracker {
 public:
  /// `recent_lines` is in the decoder's saved state.
  RewindTracker(RecentLines& recent_lines, ReadDepth depth);

  void add_line(const LineLink& line, const LogPosition& position);
  /// Call it once the line's events are in `events`, from `first` on. It adds `event::Rewound` if that is
  /// due.
  void read_events(std::vector<Event>& events, std::size_t first, const LogPosition& position);
  /// Call it for a line that says where the conversation now ends. `leaf_id` is empty if nothing is kept.
  void rewind_to(std::string_view leaf_id, const LogPosition& position, std::vector<Event>& events);

  UndoneLines undone_lines() const { return turns_ ? turns_->undone_lines() : UndoneLines(); }

 private:
  RecentLines& recent_lines_;
  std::optional<TurnTree> turns_;
};

}  // namespace wi
