#include "session/ledger.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

namespace wi {
namespace {

static_assert(sizeof(LedgerLine) == 64 && std::endian::native == std::endian::little);

/// A logged cost is stored as a whole number of these, in the place of a line's `hour_cache_writes`.
constexpr double kNanodollar = 1e-9;

struct LedgerHeader {
  std::uint64_t checksum = 0;
  std::uint64_t line_count = 0;
};

/// Computes FNV-1a over words rather than bytes, which is eight times as fast.
std::uint64_t checksum_of(std::string_view bytes) {
  std::uint64_t sum = 0xCBF29CE484222325;
  while (!bytes.empty()) {
    std::uint64_t word = 0;
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&word), sizeof word));
    sum = (sum ^ word) * 0x100000001B3;
  }
  return sum;
}

using Kind = LedgerLine::Kind;
using TokensByModel = std::map<std::string_view, Tokens>;

/// Does the work of `count_each_call_once`.
class CallAttributor {
 public:
  explicit CallAttributor(std::span<const LoggedCalls> calls_by_log) {
    std::size_t lines = 0;
    for (const LoggedCalls& logged_calls : calls_by_log) {
      oldest_first_.push_back(&logged_calls);
      by_id_.emplace(std::pair(logged_calls.metadata.agent, std::string_view(logged_calls.metadata.id)),
                     &logged_calls);
      lines += logged_calls.ledger.lines.size();
      identities_.find_reused_keys(logged_calls.ledger.lines);
    }
    std::ranges::sort(oldest_first_, {}, [](const LoggedCalls* logged_calls) {
      return std::tie(logged_calls->metadata.is_subagent, logged_calls->metadata.began_at,
                      logged_calls->metadata.id, logged_calls->is_log_gone);
    });
    slots_.resize(std::bit_ceil((2 * lines) + 1));
    result_.calls.reserve(lines);
  }

  AttributedCalls run() && {
    // A copy still counts if the log that it came from was never seen.
    for (const Kind kind : {Kind::Own, Kind::Inherited}) {
      for (const LoggedCalls* logged_calls : oldest_first_) attribute_calls(*logged_calls, kind);
    }
    find_unlogged();
    return std::move(result_);
  }

 private:
  const LoggedCalls* root_of(const LoggedCalls* logged_calls) const {
    for (int depth = 0; logged_calls->metadata.is_subagent && depth < kMaxSubagentDepth; ++depth) {
      const auto parent = by_id_.find({logged_calls->metadata.agent, logged_calls->metadata.parent_id});
      if (parent == by_id_.end()) break;
      logged_calls = parent->second;
    }
    return logged_calls;
  }

  void attribute_calls(const LoggedCalls& logged_calls, Kind kind) {
    const LoggedCalls* const root = root_of(&logged_calls);
    for (const LedgerLine& line : logged_calls.ledger.lines) {
      if (line.kind != kind || (line.key == 0 && kind == Kind::Inherited)) continue;
      std::uint32_t& slot = slots_[slot_of(line)];
      if (slot == 0) {
        result_.calls.push_back({&logged_calls, root, &line});
        if (line.key != 0) slot = static_cast<std::uint32_t>(result_.calls.size());
      } else if (AttributedCall& counted = result_.calls[slot - 1];
                 is_later_count(line.tokens, counted.line->tokens)) {
        // A copy can have been taken before the reply's final count was written, or the other way round.
        LedgerLine& amended = result_.amended_lines.emplace_back(*counted.line);
        if (amended.tokens.prompt() == 0) amended.tokens = line.tokens;
        amended.tokens.output = std::max(counted.line->tokens.output, line.tokens.output);
        counted.line = &amended;
      }
      if (slot != 0) add_missing_billing(result_.calls[slot - 1], line);
    }
  }

  /// A copy can lack facts that another has, such as one that an earlier release archived.
  void add_missing_billing(AttributedCall& counted, const LedgerLine& copy) {
    if (copy.billing == BillingFacts{} || counted.line->billing != BillingFacts{}) return;
    LedgerLine& amended = result_.amended_lines.emplace_back(*counted.line);
    amended.billing = copy.billing;
    counted.line = &amended;
  }

  /// Returns the slot that holds a copy of `call`, or else the empty slot where it belongs.
  std::size_t slot_of(const LedgerLine& call) const {
    const std::uint64_t identity = identities_.identity_of(call);
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = identity & mask;
    while (slots_[slot] != 0 && identities_.identity_of(*result_.calls[slots_[slot] - 1].line) != identity)
      slot = (slot + 1) & mask;
    return slot;
  }

  /// Returns the lines of the last tally up to `until`. Tallies are at the ledger's end.
  static std::vector<LedgerLine> tally_of(const Ledger& ledger, Time until) {
    std::vector<LedgerLine> tally;
    for (auto line = ledger.lines.rbegin(); line != ledger.lines.rend() && !line->is_call(); ++line) {
      if (line->time <= until && (tally.empty() || line->time == tally.front().time)) tally.push_back(*line);
    }
    return tally;
  }

  /// Returns the totals that a fork's tally started from, or nothing if its parent's tally at that time is
  /// unknown.
  std::optional<TokensByModel> tally_before(const LoggedCalls& fork) const {
    const auto& lines = fork.ledger.lines;
    const auto own =
        std::ranges::find_if(lines, [](const LedgerLine& line) { return line.kind != Kind::Inherited; });
    const std::uint32_t last_copied = own == lines.begin() ? 0 : slots_[slot_of(*std::prev(own))];
    const LoggedCalls* const parent = last_copied == 0 ? &fork : result_.calls[last_copied - 1].logged_calls;
    if (parent == &fork) return std::nullopt;

    TokensByModel before;
    for (const LedgerLine& line : tally_of(parent->ledger, fork.metadata.began_at))
      before[parent->ledger.models[line.model]] = line.tokens;
    return before.empty() ? std::nullopt : std::optional(before);
  }

  void find_unlogged() {
    struct TalliedSession {
      std::vector<LedgerLine> tally;
      TokensByModel accounted_for;
    };
    std::map<const LoggedCalls*, TalliedSession> tallied;
    for (const LoggedCalls* logged_calls : oldest_first_) {
      std::vector<LedgerLine> tally = tally_of(logged_calls->ledger, kMaxCount);
      if (tally.empty() || logged_calls->metadata.is_subagent) continue;
      const auto before =
          tally.front().kind == Kind::TallyWithAncestors ? tally_before(*logged_calls) : TokensByModel{};
      if (before) tallied[logged_calls] = {std::move(tally), *before};
    }
    for (const auto& [logged_calls, root, line] : result_.calls) {
      const auto session = tallied.find(root);
      if (session == tallied.end() || line->kind != Kind::Own ||
          line->time > session->second.tally.front().time)
        continue;
      Tokens& sum = session->second.accounted_for[logged_calls->ledger.models[line->model]];
      sum = sum + line->tokens;
    }

    for (auto& [logged_calls, session] : tallied) {
      for (LedgerLine line : session.tally) {
        const Tokens rest = line.tokens - session.accounted_for[logged_calls->ledger.models[line.model]];
        const auto at_least_0 = [](std::int64_t count) { return std::max<std::int64_t>(0, count); };
        line.tokens = {at_least_0(rest.uncached_input), at_least_0(rest.cache_read),
                       at_least_0(rest.cache_write), at_least_0(rest.output)};
        if (line.tokens.total() > 0)
          result_.unlogged.push_back({logged_calls, logged_calls, &result_.amended_lines.emplace_back(line)});
      }
    }
  }

  CallIdentities identities_;
  std::vector<const LoggedCalls*> oldest_first_;
  std::map<std::pair<std::string_view, std::string_view>, const LoggedCalls*> by_id_;
  /// A flat hash table of indexes into `result_.calls`, counted from 1. With std::unordered_map, cache misses
  /// took a fifth of a report's time.
  std::vector<std::uint32_t> slots_;
  AttributedCalls result_;
};

}  // namespace

void Ledger::update(const SessionRecords& records, const SessionSummary& summary) {
  std::map<std::string, std::uint32_t> known;
  for (const std::string& model : models) known.emplace(model, known.size());
  const auto index_of = [&](std::string model) {
    std::erase(model, '\0');  // A zero byte ends each name in the packed form.
    const auto [entry, is_new] = known.emplace(model, known.size());
    if (is_new) models.push_back(model);
    return entry->second;
  };

  lines.resize(static_cast<std::size_t>(summary.call_count));
  for (const ModelCall& call : records.calls) {
    lines.at(static_cast<std::size_t>(call.index)) = {
        call.key,  call.time,   call.tokens, call.hour_cache_writes, index_of(call.model),
        Kind::Own, call.billing};
  }
  for (std::int64_t index = 0; LedgerLine& line : lines) {
    line.kind = index++ < summary.inherited_call_count ? LedgerLine::Kind::Inherited : LedgerLine::Kind::Own;
  }
  for (const Tally& tally : records.tallies) {
    const auto kind =
        tally.includes_ancestors ? LedgerLine::Kind::TallyWithAncestors : LedgerLine::Kind::Tally;
    lines.push_back(
        {.time = tally.time, .tokens = tally.tokens, .model = index_of(tally.model), .kind = kind});
  }
  logged_costs = summary.logged_costs;
  for (LoggedCost& cost : logged_costs) cost.model = models[index_of(cost.model)];
}

std::optional<double> Ledger::dollars_for(const LedgerLine& line, Pricer& pricer) const {
  return pricer.dollars_for(
      BilledUsage{models[line.model], line.time, line.tokens, line.hour_cache_writes, line.billing});
}

Bill Ledger::own_bill(Pricer& pricer, SeenCalls& billed) const {
  Bill bill;
  billed.find_reused_keys(lines);
  for (const LedgerLine& line : lines) {
    if (billed.add(line) && line.kind == LedgerLine::Kind::Own)
      bill.add(line.tokens, dollars_for(line, pricer));
  }
  return bill;
}

std::string Ledger::pack() const {
  std::string body;
  if (!lines.empty())
    body.assign(reinterpret_cast<const char*>(lines.data()), lines.size() * sizeof(LedgerLine));
  for (const LoggedCost& cost : logged_costs) {
    const LedgerLine line{
        .time = cost.time,
        .tokens = cost.tokens,
        .hour_cache_writes = std::llround(cost.dollars / kNanodollar),
        .model = static_cast<std::uint32_t>(std::ranges::find(models, cost.model) - models.begin()),
        .kind = Kind::LoggedCost};
    body.append(reinterpret_cast<const char*>(&line), sizeof line);
  }
  for (const std::string& model : models) body.append(model).push_back('\0');
  const LedgerHeader header{checksum_of(body), lines.size() + logged_costs.size()};
  return std::string(reinterpret_cast<const char*>(&header), sizeof header) + body;
}

std::optional<Ledger> Ledger::unpack(std::string_view bytes) {
  LedgerHeader header;
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&header), sizeof header));
  if (header.checksum != checksum_of(bytes) || header.line_count > bytes.size() / sizeof(LedgerLine))
    return std::nullopt;

  Ledger ledger;
  ledger.lines.resize(header.line_count);
  bytes.remove_prefix(
      bytes.copy(reinterpret_cast<char*>(ledger.lines.data()), header.line_count * sizeof(LedgerLine)));
  for (std::size_t end = bytes.find('\0'); end != std::string_view::npos; end = bytes.find('\0')) {
    ledger.models.emplace_back(bytes.substr(0, end));
    bytes.remove_prefix(end + 1);
  }
  const auto has_model = [&](const LedgerLine& line) { return line.model < ledger.models.size(); };
  if (!std::ranges::all_of(ledger.lines, has_model)) return std::nullopt;
  for (; !ledger.lines.empty() && ledger.lines.back().kind == Kind::LoggedCost; ledger.lines.pop_back()) {
    const LedgerLine& line = ledger.lines.back();
    ledger.logged_costs.push_back({ledger.models[line.model], line.time, line.tokens,
                                   static_cast<double>(line.hour_cache_writes) * kNanodollar});
  }
  return ledger;
}

AttributedCalls count_each_call_once(std::span<const LoggedCalls> calls_by_log) {
  return CallAttributor(calls_by_log).run();
}

}  // namespace wi
