#include "agents/common/line_tree.h"

#include <algorithm>
#include <ranges>
#include <span>
#include <utility>

#include "base/hash.h"

namespace wi {

std::uint32_t RecentLines::hash_of(std::string_view id) {
  return static_cast<std::uint32_t>(quick_hash(id));
}

void RecentLines::add(const LineLink& line) {
  constexpr std::size_t kKeptLines = 2048;
  // A parent is nearly always among the last few lines. A miss costs only a closer look.
  constexpr std::size_t kSearchedLines = 256;
  if (line.may_branch && line.parent_id.empty()) {
    has_branched |= is_linked;
  } else if (line.may_branch) {
    const auto in_turn =
        std::span(hashes).last(std::min(count_since_prompt, kSearchedLines)) | std::views::reverse;
    has_branched |= std::ranges::find(in_turn, hash_of(line.parent_id)) == in_turn.end();
  }
  is_linked |= !line.parent_id.empty();
  if (hashes.size() == 2 * kKeptLines) hashes.erase(hashes.begin(), hashes.begin() + kKeptLines);
  hashes.push_back(hash_of(line.id));
  ++count_since_prompt;
}

bool RecentLines::contains(std::string_view id) const {
  return std::ranges::find(hashes, hash_of(id)) != hashes.end();
}

bool RecentLines::begin_entry() {
  count_since_prompt = std::min<std::size_t>(1, hashes.size());
  const bool may_undo = std::exchange(has_branched, false);
  return std::exchange(has_prompt, true) && may_undo;
}

TurnTree::Node* TurnTree::find(std::string_view id) {
  const auto node = nodes_.find(quick_hash(id));
  return node != nodes_.end() ? &node->second : nullptr;
}

void TurnTree::add(const LineLink& line, const LogPosition& position) {
  is_linked_ |= !line.parent_id.empty();
  Node node{latest_turn(), position, line.may_branch && line.parent_id.empty()};
  // If the parent is missing, the order of the file holds.
  if (const Node* parent = line.may_branch ? find(line.parent_id) : nullptr;
      parent != nullptr && parent->turn != node.turn) {
    node.turn = parent->turn;
    if (parent->branch_start > turns_.back().first_line) node.branch_start = parent->branch_start;
  }
  last_node_ = &(nodes_[quick_hash(line.id)] = node);
}

void TurnTree::begin_entry(std::string_view prompt_id, const LogPosition& position) {
  Node* const prompt = prompt_id.empty() ? nullptr : find(prompt_id);
  Turn turn{latest_turn(), position};
  if (prompt != nullptr && prompt->turn != turn.parent) turn = {prompt->turn, prompt->branch_start};
  // Rewinding to a first prompt that is a root makes another root.
  const bool is_root = prompt != nullptr && prompt->is_root;
  if (is_root && can_restart_ && is_linked_) turn.parent = kNoTurn;
  if (turn.parent == kNoTurn) can_restart_ = is_root;

  // A log that names a line twice must not make the turns run backwards.
  if (!turns_.empty()) turn.first_line = std::max(turn.first_line, turns_.back().first_line);
  turns_.push_back(turn);
  for (Node* node : {prompt, last_node_}) {
    if (node != nullptr) *node = {latest_turn(), turn.first_line};
  }
}

void TurnTree::rewind_to(std::string_view leaf_id, const LogPosition& position) {
  const Node* const leaf = find(leaf_id);
  if (leaf_id.empty() || leaf != nullptr)
    turns_.push_back({leaf_id.empty() ? kNoTurn : leaf->turn, position});
}

void TurnTree::continue_from_last_line() {
  keep_history();
  if (last_node_ != nullptr) last_node_->turn = latest_turn();
}

UndoneLines TurnTree::undone_lines() const {
  UndoneLines undone;
  for (std::int64_t index = latest_turn(); index != kNoTurn;) {
    const Turn& kept = turns_[static_cast<std::size_t>(index)];
    const Turn& first_undone = turns_[static_cast<std::size_t>(kept.parent + 1)];
    if (first_undone.first_line < kept.first_line)
      undone.push_back({first_undone.first_line, kept.first_line});
    index = kept.parent;
  }
  std::ranges::reverse(undone);
  return undone;
}

RewindTracker::RewindTracker(RecentLines& recent_lines, ReadDepth depth) : recent_lines_(recent_lines) {
  if (depth == ReadDepth::Rewinds) turns_.emplace();
}

void RewindTracker::add_line(const LineLink& line, const LogPosition& position) {
  if (line.id.empty()) return;
  recent_lines_.add(line);
  if (turns_) turns_->add(line, position);
}

void RewindTracker::read_events(std::vector<Event>& events, std::size_t first, const LogPosition& position) {
  bool may_undo = false;
  for (const Event& event : std::span(events).subspan(first)) {
    const auto* prompt = std::get_if<event::Prompt>(&event.what);
    if (prompt != nullptr) may_undo = recent_lines_.begin_entry();
    if (!turns_) continue;
    if (prompt != nullptr)
      turns_->begin_entry(prompt->message_id, prompt->earlier_position.value_or(position));
    if (std::holds_alternative<event::Cleared>(event.what)) turns_->continue_from_last_line();
    if (std::holds_alternative<event::ContextCleared>(event.what)) turns_->keep_history();
  }
  if (may_undo) events.push_back({.what = event::Rewound{}});
}

void RewindTracker::rewind_to(std::string_view leaf_id, const LogPosition& position,
                              std::vector<Event>& events) {
  recent_lines_.forget_turn();
  if (turns_) turns_->rewind_to(leaf_id, position);
  events.push_back({.what = event::Rewound{}});
}

}  // namespace wi
