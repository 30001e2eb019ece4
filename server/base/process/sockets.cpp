#include "base/process/sockets.h"

#ifdef __linux__

#include <arpa/inet.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "base/fs/file.h"

namespace wi {
namespace {

/// Returns the kernel's record of the TCP socket whose own end is `own` and whose other end is `remote`.
std::optional<inet_diag_msg> describe_socket(const Endpoint& own, const Endpoint& remote) {
  struct {
    nlmsghdr header;
    inet_diag_req_v2 body;
  } request{};
  request.header.nlmsg_len = sizeof request;
  request.header.nlmsg_type = SOCK_DIAG_BY_FAMILY;
  request.header.nlmsg_flags = NLM_F_REQUEST;
  request.body.sdiag_family = AF_INET;
  request.body.sdiag_protocol = IPPROTO_TCP;
  request.body.idiag_states = ~0U;
  inet_diag_sockid& id = request.body.id;
  id.idiag_sport = htons(static_cast<std::uint16_t>(own.port));
  id.idiag_dport = htons(static_cast<std::uint16_t>(remote.port));
  id.idiag_cookie[0] = id.idiag_cookie[1] = INET_DIAG_NOCOOKIE;
  if (::inet_pton(AF_INET, own.address.c_str(), id.idiag_src) != 1) return std::nullopt;
  if (::inet_pton(AF_INET, remote.address.c_str(), id.idiag_dst) != 1) return std::nullopt;

  struct {
    nlmsghdr header;
    inet_diag_msg body;
    std::array<char, 512> attributes;
  } reply{};
  const FileHandle kernel(::socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG));
  if (!kernel || ::send(kernel.get(), &request, sizeof request, 0) < 0) return std::nullopt;
  const ssize_t received = ::recv(kernel.get(), &reply, sizeof reply, MSG_DONTWAIT);
  const bool is_whole = std::cmp_greater_equal(received, sizeof reply.header + sizeof reply.body);
  if (!is_whole || reply.header.nlmsg_type != SOCK_DIAG_BY_FAMILY) return std::nullopt;
  return reply.body;
}

bool kernel_describes_own_listener() {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  const FileHandle listener(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (!listener || ::bind(listener.get(), generic, size) != 0 || ::listen(listener.get(), 1) != 0 ||
      ::getsockname(listener.get(), generic, &size) != 0) {
    return false;
  }
  const auto record = describe_socket({"127.0.0.1", ntohs(address.sin_port)}, {"0.0.0.0", 0});
  return record && record->idiag_uid == ::geteuid();
}

}  // namespace

bool can_identify_peers() {
  static const bool is_supported = kernel_describes_own_listener();
  return is_supported;
}

bool peer_is_same_user(const Endpoint& peer, const Endpoint& local) {
  // A socket that its owner has closed reports uid 0, so any state but "established" proves nothing.
  const auto record = describe_socket(peer, local);
  return record && record->idiag_state == TCP_ESTABLISHED && record->idiag_uid == ::geteuid();
}

}  // namespace wi

#else

namespace wi {

bool can_identify_peers() {
  return false;
}

bool peer_is_same_user(const Endpoint&, const Endpoint&) {
  return false;
}

}  // namespace wi

#endif
