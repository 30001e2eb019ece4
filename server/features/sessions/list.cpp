#include "features/sessions/list.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "app/common_json.h"
#include "base/text/text.h"
#include "features/sessions/overview.h"

namespace wi::sessions {
namespace {

using Node = SessionTree::Node;

/// The names are in the order of `SessionStatus`.
std::vector<std::string_view> status_names() {
  return {"running", "active", "idle", "archived", "empty", "unreadable"};
}

std::unique_ptr<const SessionTree> make_tree(Service& service, std::vector<IndexedLog> sessions, Time now) {
  WorkFinder work_finder(service, now);
  const Time idle_before = now - (Time{60000} * service.config()->settings.idle_minutes);
  return std::make_unique<const SessionTree>(std::move(sessions), idle_before, work_finder);
}

/// No session that has been silent for longer is at work or waiting.
std::unique_ptr<const SessionTree> tree_of_last_day(Service& service) {
  const Time now = milliseconds_now();
  const Time day_ago = now - std::chrono::milliseconds(kLongestSilentTurn).count();
  return make_tree(service, service.history()->all_sessions().sessions_written_since(day_ago), now);
}

/// Puts the waiting sessions first, the longest wait at the top.
void sort_by_wait(std::vector<const Node*>& nodes) {
  std::ranges::stable_sort(nodes, {}, [](const Node* node) {
    return node->liveness.rule == LivenessRule::Waiting ? node->work.wait->since
                                                        : std::numeric_limits<Time>::max();
  });
}

/// Makes rows at one moment, with one set of prices.
class RowBuilder {
 public:
  RowBuilder(Service& service, IndexWait wait)
      : config(service.config()), history_(service.history()), pricer_(service.prices()) {
    std::vector<IndexedLog> sessions = history_->all_sessions().sessions(wait);
    if (wait == IndexWait::WaitForAll) history_->forget_vanished(sessions);
    now = milliseconds_now();
    tree = make_tree(service, std::move(sessions), now);
  }

  /// Adds nothing and returns false if the log has gone since the tree was made, as its figures may have gone
  /// with it.
  bool add_row(const Node& node, bool is_nested, std::vector<ListRow>& rows) {
    ListRow row = make_row(node, is_nested);
    if (!node.log->source->status_of_log(node.log->log)) return false;
    rows.push_back(std::move(row));
    return true;
  }

  std::shared_ptr<const Config> config;
  std::unique_ptr<const SessionTree> tree;
  Time now = 0;
  bool includes_clutter = false;

 private:
  ListRow make_row(const Node& node, bool is_nested) {
    SeenCalls billed;
    const auto own_row = [&](const Node& each) {
      Session session = history_->summary_only(*each.log);
      if (&each == &node) pricer_.fall_back_on(session.summary.logged_costs);
      return ListRow{&each, std::move(session), own_bill(each, billed), each.log->status.size};
    };
    ListRow row = own_row(node);
    if (!row.session.summary.about.has_transcript())
      row.bytes = node.log->source->artifact_bytes_of(node.log->id);
    for (const Node* subagent : node.subagents) {
      const bool is_listed = includes_clutter || !subagent->is_clutter();
      row.subagent_count += is_listed ? 1 : 0;
      row.cost.add(is_nested && is_listed ? row.subagents.emplace_back(own_row(*subagent)).cost
                                          : own_bill(*subagent, billed));
      row.bytes += subagent->log->status.size;
    }
    return row;
  }

  Bill own_bill(const Node& node, SeenCalls& billed) {
    return history_->all_sessions().summary_indexer().ledger(*node.log).own_bill(pricer_, billed);
  }

  std::shared_ptr<History> history_;
  Pricer pricer_;
};

void sort_by_family_activity(std::vector<const Node*>& nodes) {
  std::ranges::stable_sort(nodes, std::greater(), [](const Node* node) { return node->activity.updated_at; });
}

Json list_row_json(const ListRow& row) {
  const Node& node = *row.node;
  const ContextFigures& context = row.session.summary.context;
  return session_json(row.session)
      .with({
          {"status", status_name(node.status)},
          {"project", text_or_null(project_name(node.log->project_folder))},
          {"projectFolder", text_or_null(node.log->project_folder)},
          {"lastActivityAt", time_or_null(node.activity.updated_at)},
          {"cost", row.session.summary.about.why_no_figures() ? Json(nullptr) : bill_json(row.cost)},
          {"contextTokens", context.projected_tokens},
          {"contextWindow", context.window},
          {"contextWindowAssumed", context.is_window_assumed},
          {"sizeBytes", row.bytes},
          {"subagentCount", row.subagent_count},
          {"subagents", Json::array(row.subagents, list_row_json)},
          {"waiting", wait_json(node.work.wait)},
          {"work", work_json(node.work)},
          {"lastReply", text_or_null(last_reply_of(row.session))},
      });
}

Json candidate_json(const Node* node) {
  const IndexedLog& log = *node->log;
  const SessionMetadata* const newer = node->liveness.superseded_by;
  return Json::object({
      {"id", log.id},
      {"agent", log.agent},
      {"title", text_or_null(log.title)},
      {"cwd", text_or_null(log.cwd)},
      {"verdict", node->liveness.is_in_active_list() ? "SHOW" : "HIDE"},
      {"rule", rule_name(node->liveness.rule)},
      {"createdAt", time_or_null(log.began_at)},
      {"updatedAt", time_or_null(node->activity.updated_at)},
      {"movedAt", node->activity.written_at},
      {"supersededBy", newer != nullptr ? Json(newer->id) : Json(nullptr)},
      {"supersededAt", newer != nullptr ? Json(newer->began_at) : Json(nullptr)},
  });
}

}  // namespace

std::string_view status_name(SessionStatus status) {
  return status_names()[static_cast<std::size_t>(status)];
}

std::string_view rule_name(LivenessRule rule) {
  switch (rule) {
    case LivenessRule::Subagent: return "subagent";
    case LivenessRule::Waiting: return "waiting";
    case LivenessRule::InToolCall: return "in-tool-call";
    case LivenessRule::Running: return "running";
    case LivenessRule::Archived: return "archived";
    case LivenessRule::Empty: return "empty";
    case LivenessRule::Idle: return "idle";
    case LivenessRule::Cleared: return "cleared";
    case LivenessRule::TurnOpen: return "turn-open";
    case LivenessRule::Superseded: return "superseded";
    case LivenessRule::Recent: break;
  }
  return "recent";
}

std::unique_ptr<const SessionTree> tree_of_all(Service& service) {
  std::vector<IndexedLog> logs =
      service.history()->all_sessions().sessions(IndexWait::WaitForAll, AllSessions::Archiving::Skip);
  return make_tree(service, std::move(logs), milliseconds_now());
}

SessionList list_sessions(Service& service, const Parameters& parameters) {
  const SessionFilter filter(parameters);
  const std::optional<std::size_t> status = parameters.choice("status", status_names());
  const Page page = parameters.page();
  SessionList list{.is_nested = parameters.flag("nested", false)};
  RowBuilder builder(service,
                     parameters.flag("wait", true) ? IndexWait::WaitForAll : IndexWait::TakeWhatIsReady);

  builder.includes_clutter = parameters.flag("all", false);

  for (std::size_t each = 0; each < status_names().size(); ++each)
    list.counts[static_cast<SessionStatus>(each)] = 0;
  std::vector<const Node*> nodes;
  for (const Node& node : builder.tree->nodes()) {
    if ((list.is_nested && !node.is_top_level) || !filter.accepts(*node.log)) continue;
    const bool is_listed = builder.includes_clutter || !node.is_clutter();
    // Empty sessions can be asked for by their status.
    if (is_listed || node.status == SessionStatus::Empty) ++list.counts[node.status];
    if (status ? node.status == static_cast<SessionStatus>(*status) &&
                     (is_listed || node.status == SessionStatus::Empty)
               : is_listed) {
      nodes.push_back(&node);
    } else if (!status) {
      ++list.hidden_count;
    }
  }
  if (list.is_nested) sort_by_family_activity(nodes);

  list.total = nodes.size();
  for (const Node* node : page.of(nodes)) {
    if (builder.add_row(*node, list.is_nested, list.rows)) continue;
    --list.total;
    --list.counts[node->status];
  }
  list.tree = std::move(builder.tree);
  return list;
}

Json sessions_json(const SessionList& list) {
  std::map<std::string_view, std::size_t> counts;
  for (const auto& [status, count] : list.counts) counts[status_name(status)] = count;
  return Json::object({
      {"sessions", Json::array(list.rows, list_row_json)},
      {"total", list.total},
      {"hiddenCount", list.hidden_count},
      {"counts", Json::object(counts, std::identity())},
  });
}

ActiveList list_active(Service& service, const Parameters& parameters) {
  const SessionFilter filter(parameters);
  const bool wants_explanation = parameters.flag("explain", false);
  const Page page = parameters.page();
  RowBuilder builder(service, IndexWait::WaitForAll);

  std::vector<const Node*> candidates;
  for (const Node& node : builder.tree->nodes()) {
    if (filter.accepts(*node.log)) candidates.push_back(&node);
  }
  std::ranges::stable_sort(candidates, std::greater(),
                           [](const Node* node) { return node->activity.written_at; });

  ActiveList list{.candidate_count = candidates.size(),
                  .now = builder.now,
                  .idle_minutes = builder.config->settings.idle_minutes};
  std::vector<const Node*> shown = candidates;
  std::erase_if(shown,
                [](const Node* node) { return !node->liveness.is_in_active_list() || node->log->is_copy; });
  sort_by_wait(shown);
  for (const Node* node : shown) builder.add_row(*node, /*is_nested=*/false, list.rows);
  if (wants_explanation) list.candidates.emplace(page.of(candidates).begin(), page.of(candidates).end());
  list.tree = std::move(builder.tree);
  return list;
}

std::string last_reply_of(const Session& session) {
  const LatestWork& work = session.summary.work;
  return (work.is_reply_cut ? "…" : "") + on_one_line(without_terminal_escapes(work.reply_ending));
}

std::int64_t ActiveList::waiting_count() const {
  return std::ranges::count_if(rows, [](const ListRow& row) { return row.node->work.wait.has_value(); });
}

bool is_at_work(Service& service, const std::string& id) {
  const std::unique_ptr<const SessionTree> tree = tree_of_last_day(service);
  const auto node = std::ranges::find(tree->nodes(), id, [](const Node& each) { return each.log->id; });
  if (node == tree->nodes().end()) return false;
  return node->work.own || node->liveness.rule == LivenessRule::TurnOpen || !node->work.subagents.empty() ||
         (node->log->is_subagent && node->status == SessionStatus::Active);
}

Json waiting_json(Service& service) {
  const std::unique_ptr<const SessionTree> tree = tree_of_last_day(service);
  std::vector<const Node*> waiting;
  for (const Node& node : tree->nodes()) {
    if (node.liveness.rule == LivenessRule::Waiting) waiting.push_back(&node);
  }
  sort_by_wait(waiting);
  const auto row_json = [](const Node* node) {
    return Json::object({{"id", node->log->id},
                         {"agent", node->log->agent},
                         {"title", text_or_null(node->log->title)},
                         {"project", text_or_null(project_name(node->log->project_folder))},
                         {"waiting", wait_json(node->work.wait)}});
  };
  return Json::object({{"sessions", Json::array(waiting, row_json)}, {"total", waiting.size()}});
}

Json active_json(const ActiveList& list) {
  return Json::object({
      {"sessions", Json::array(list.rows, list_row_json)},
      {"total", list.rows.size()},
      {"waitingCount", list.waiting_count()},
      {"now", list.now},
      {"idleMinutes", list.idle_minutes},
      {"candidates", list.candidates ? Json::array(*list.candidates, candidate_json) : Json(nullptr)},
      {"candidateCount", list.candidate_count},
  });
}

}  // namespace wi::sessions
