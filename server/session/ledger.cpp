#include "session/ledger.h"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>
#include <utility>

namespace wi {
namespace {

static_assert(sizeof(LedgerLine) == 64 && std::endian::native == std::endian::little);

struct Header {
  std::uint64_t checksum = 0;
  std::uint64_t line_count = 0;
};

/// FNV-1a over words rather than bytes, which is eight times as fast.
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

class Settlement {
 public:
  explicit Settlement(std::span<const LoggedCalls> calls_by_log) {
    std::size_t lines = 0;
    for (const LoggedCalls& logged_calls : calls_by_log) {
      oldest_first_.push_back(&logged_calls);
      by_id_.emplace(std::pair(logged_calls.metadata.agent, std::string_view(logged_calls.metadata.id)),
                     &logged_calls);
      lines += logged_calls.ledger.lines.size();
    }
    std::ranges::sort(oldest_first_, {}, [](const LoggedCalls* logged_calls) {
      return std::tie(logged_calls->metadata.is_subagent, logged_calls->metadata.began_at,
                      logged_calls->metadata.id, logged_calls->is_log_gone);
    });
    slots_.resize(std::bit_ceil((2 * lines) + 1));
    charges_.calls.reserve(lines);
  }

  AttributedCalls run() && {
    // A copy still counts if the log that it came from was never seen.
    for (const Kind kind : {Kind::Own, Kind::Inherited}) {
      for (const LoggedCalls* logged_calls : oldest_first_) attributed(*logged_calls, kind);
    }
    find_unlogged();
    return std::move(charges_);
  }

 private:
  const LoggedCalls* root_of(const LoggedCalls* logged_calls) const {
    for (int depth = 0; logged_calls->metadata.is_subagent && depth < kDeepestSubagent; ++depth) {
      const auto parent = by_id_.find({logged_calls->metadata.agent, logged_calls->metadata.parent_id});
      if (parent == by_id_.end()) break;
      logged_calls = parent->second;
    }
    return logged_calls;
  }

  void attributed(const LoggedCalls& logged_calls, Kind kind) {
    const LoggedCalls* const root = root_of(&logged_calls);
    for (const LedgerLine& line : logged_calls.ledger.lines) {
      if (line.kind != kind || (line.key == 0 && kind == Kind::Inherited)) continue;
      std::uint32_t& slot = slots_[slot_of(line.key)];
      if (slot == 0) {
        charges_.calls.push_back({&logged_calls, root, &line});
        if (line.key != 0) slot = static_cast<std::uint32_t>(charges_.calls.size());
      } else if (AttributedCall& charged = charges_.calls[slot - 1];
                 charged.line->tokens.output < line.tokens.output) {
        // A copy can have been taken before the reply's final count was written, or the other way round.
        LedgerLine& amended = charges_.amended_lines.emplace_back(*charged.line);
        amended.tokens.output = line.tokens.output;
        charged.line = &amended;
      }
    }
  }

  /// The one that holds `key`, or else the empty one that would.
  std::size_t slot_of(ModelCallKey key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = key & mask;
    while (slots_[slot] != 0 && charges_.calls[slots_[slot] - 1].line->key != key) slot = (slot + 1) & mask;
    return slot;
  }

  /// The lines of the last tally up to `until`, which are at the ledger's end.
  static std::vector<LedgerLine> tally_of(const Ledger& ledger, Time until) {
    std::vector<LedgerLine> tally;
    for (auto line = ledger.lines.rbegin(); line != ledger.lines.rend() && !line->is_call(); ++line) {
      if (line->time <= until && (tally.empty() || line->time == tally.front().time)) tally.push_back(*line);
    }
    return tally;
  }

  /// What a fork's tally began at. Empty if its parent's at that time is not known.
  std::optional<TokensByModel> tally_before(const LoggedCalls& fork) const {
    const auto& lines = fork.ledger.lines;
    const auto own =
        std::ranges::find_if(lines, [](const LedgerLine& line) { return line.kind != Kind::Inherited; });
    const std::uint32_t last_copied = own == lines.begin() ? 0 : slots_[slot_of(std::prev(own)->key)];
    const LoggedCalls* const parent = last_copied == 0 ? &fork : charges_.calls[last_copied - 1].logged_calls;
    if (parent == &fork) return std::nullopt;

    TokensByModel before;
    for (const LedgerLine& line : tally_of(parent->ledger, fork.metadata.began_at))
      before[parent->ledger.models[line.model]] = line.tokens;
    return before.empty() ? std::nullopt : std::optional(before);
  }

  void find_unlogged() {
    struct Tallied {
      std::vector<LedgerLine> tally;
      TokensByModel accounted_for;
    };
    std::map<const LoggedCalls*, Tallied> tallied;
    for (const LoggedCalls* logged_calls : oldest_first_) {
      std::vector<LedgerLine> tally = tally_of(logged_calls->ledger, kMaxCount);
      if (tally.empty() || logged_calls->metadata.is_subagent) continue;
      const auto before =
          tally.front().kind == Kind::TallyWithAncestors ? tally_before(*logged_calls) : TokensByModel{};
      if (before) tallied[logged_calls] = {std::move(tally), *before};
    }
    for (const auto& [logged_calls, root, line] : charges_.calls) {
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
          charges_.unlogged.push_back(
              {logged_calls, logged_calls, &charges_.amended_lines.emplace_back(line)});
      }
    }
  }

  std::vector<const LoggedCalls*> oldest_first_;
  std::map<std::pair<std::string_view, std::string_view>, const LoggedCalls*> by_id_;
  /// A flat hash table of places in `charges_.calls`, counted from 1. With std::unordered_map, cache misses
  /// were a fifth of a report's time.
  std::vector<std::uint32_t> slots_;
  AttributedCalls charges_;
};

}  // namespace

void Ledger::update(const SessionRecords& records, const SessionSummary& summary) {
  std::map<std::string, std::uint32_t> known;
  for (const std::string& model : models) known.emplace(model, known.size());
  const auto index_of = [&](std::string model) {
    std::erase(model, '\0');  // which ends each name in the packed form
    const auto [place, is_new] = known.emplace(model, known.size());
    if (is_new) models.push_back(model);
    return place->second;
  };

  lines.resize(static_cast<std::size_t>(summary.call_count));
  for (const ModelCall& call : records.calls) {
    lines.at(static_cast<std::size_t>(call.index)) = {call.key, call.time, call.tokens,
                                                      call.hour_cache_writes, index_of(call.model)};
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
}

std::optional<double> Ledger::dollars_for(const LedgerLine& line, Pricer& pricer) const {
  return pricer.dollars_for(models[line.model], line.time, line.tokens, line.hour_cache_writes);
}

Bill Ledger::own_bill(Pricer& pricer, std::unordered_set<ModelCallKey>& billed) const {
  Bill bill;
  for (const LedgerLine& line : lines) {
    const bool is_new = line.key == 0 || billed.insert(line.key).second;
    if (is_new && line.kind == LedgerLine::Kind::Own) bill.add(line.tokens, dollars_for(line, pricer));
  }
  return bill;
}

std::string Ledger::pack() const {
  std::string body;
  if (!lines.empty())
    body.assign(reinterpret_cast<const char*>(lines.data()), lines.size() * sizeof(LedgerLine));
  for (const std::string& model : models) body.append(model).push_back('\0');
  const Header header{checksum_of(body), lines.size()};
  return std::string(reinterpret_cast<const char*>(&header), sizeof header) + body;
}

std::optional<Ledger> Ledger::unpack(std::string_view bytes) {
  Header header;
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
  return std::ranges::all_of(ledger.lines, has_model) ? std::optional(std::move(ledger)) : std::nullopt;
}

AttributedCalls count_each_call_once(std::span<const LoggedCalls> calls_by_log) {
  return Settlement(calls_by_log).run();
}

}  // namespace wi
