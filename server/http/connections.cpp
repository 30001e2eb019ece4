#include "http/connections.h"

#include <fmt/format.h>

#include <exception>
#include <thread>
#include <utility>

#include "base/log.h"

namespace wi {

thread_local Connections::Worker* Connections::current_worker = nullptr;

Connections::Answering::Answering() : worker_(*current_worker) {
  const std::scoped_lock lock(worker_.owner.mutex_);
  ++worker_.answers_under_way;
}

Connections::Answering::~Answering() {
  const std::scoped_lock lock(worker_.owner.mutex_);
  --worker_.answers_under_way;
  worker_.waiting_since = Clock::now();
}

void Connections::admit(std::unique_ptr<Connection> connection) {
  const std::scoped_lock lock(mutex_);
  if (workers_.size() >= limit_ || !start_worker(connection)) replace_slowest(std::move(connection));
}

void Connections::wait_until_all_have_ended() {
  std::unique_lock lock(mutex_);
  ended_.wait(lock, [this] { return workers_.empty(); });
}

/// Returns false, and leaves `connection` as it is, if the system has no thread to give.
bool Connections::start_worker(std::unique_ptr<Connection>& connection) {
  try {
    std::list<Worker> started;
    started.push_back({*this});
    std::thread([this, worker = started.begin()] { work(worker); }).detach();
    started.front().connection = std::move(connection);
    workers_.splice(workers_.end(), started);
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

void Connections::replace_slowest(std::unique_ptr<Connection> connection) {
  Worker* slowest = nullptr;
  for (Worker& worker : workers_) {
    if (worker.answers_under_way > 0 || worker.next_connection) continue;
    if (slowest == nullptr || worker.waiting_since < slowest->waiting_since) slowest = &worker;
  }
  if (slowest == nullptr) return;
  slowest->connection->interrupt();
  slowest->next_connection = std::move(connection);
}

void Connections::work(std::list<Worker>::iterator worker) {
  current_worker = &*worker;
  std::unique_lock lock(mutex_);
  while (worker->connection) {
    lock.unlock();
    try {
      worker->connection->serve();
    } catch (const std::exception& error) {
      log::warning(fmt::format("Dropped a connection: {}", error.what()));
    }
    lock.lock();
    worker->connection = std::move(worker->next_connection);
    worker->waiting_since = Clock::now();
  }
  workers_.erase(worker);
  ended_.notify_all();
}

}  // namespace wi
