#include "session/ledger.h"

#include <algorithm>
#include <bit>
#include <map>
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

}  // namespace

void Ledger::update(const Records& records, const Summary& summary) {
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

Bill Ledger::own_bill(Pricer& pricer, std::unordered_set<CallKey>& billed) const {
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

}  // namespace wi
