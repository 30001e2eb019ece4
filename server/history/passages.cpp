#include "history/passages.h"

#include <optional>
#include <system_error>
#include <utility>

#include "history/event_reader.h"

namespace wi {
namespace {

Error log_changed() {
  return {Fault::Conflict, "log-changed", "The log was rewritten or removed while it was read. Ask again."};
}

class PassageReader final : public EventReader {
 public:
  /// `take_passage` returns whether to go on.
  PassageReader(const Agent& agent, const Path& log, Depth depth, KeepsWhole keeps_whole,
                std::function<bool(Passage)> take_passage)
      : EventReader(agent, log, "", depth),
        agent_(agent),
        log_(log),
        keeps_whole_(std::move(keeps_whole)),
        take_passage_(std::move(take_passage)) {}

  void read_from(const OutlineEntry* entry) {
    if (entry != nullptr) {
      before_first_ = {entry->index - 1, entry->turn, entry->step};
    } else {
      fold_.emplace(Place{}, nullptr, keeps_whole_);
    }
    read(open_log(), entry != nullptr ? entry->position : LogPosition{});
    if (wants_more_ && fold_) take_passage_(fold_->take());
  }

  bool wants_more() const override { return wants_more_; }

 private:
  InputFile open_log() const {
    try {
      return agent_.open_log(log_);
    } catch (const std::system_error&) {
      throw log_changed();
    }
  }

  void take(const Event& event) override {
    if (!std::holds_alternative<event::Prompt>(event.what)) {
      if (fold_) fold_->apply(event);
      return;
    }
    Place place = fold_ ? fold_->place() : before_first_;
    place.apply(event);
    if (fold_) wants_more_ = take_passage_(fold_->take());
    if (wants_more_) fold_.emplace(place, &event, keeps_whole_);
  }

  const Agent& agent_;
  const Path& log_;
  KeepsWhole keeps_whole_;
  std::function<bool(Passage)> take_passage_;
  Place before_first_;
  std::optional<PassageFold> fold_;
  bool wants_more_ = true;
};

}  // namespace

Passage read_passage(const Agent& agent, const Path& log, const OutlineEntry* entry,
                     const KeepsWhole& keeps_whole) {
  std::optional<Passage> found;
  PassageReader(agent, log, Depth::Whole, keeps_whole, [&](Passage passage) {
    found = std::move(passage);
    return false;
  }).read_from(entry);
  if (!found || (entry != nullptr && found->message_id != entry->message_id)) throw log_changed();
  return std::move(*found);
}

void read_passages_from(const Agent& agent, const Path& log, const OutlineEntry* first, Depth depth,
                        const std::function<void(const Passage&)>& take) {
  const auto keeps_all = [](std::size_t /*part*/) { return true; };
  PassageReader(agent, log, depth, keeps_all, [&](const Passage& passage) {
    take(passage);
    return true;
  }).read_from(first);
}

}  // namespace wi
