#include "base/process/event_loop.h"

#include <uv.h>

#include <array>
#include <future>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

namespace wi {

/// A libuv handle and its callback. libuv still uses a handle for a while after it is closed, so each
/// `Source` lives on the heap until the close callback.
struct EventLoop::Source {
  uv_any_handle uv{};
  Callback fire;

  static Source* create(Callback fire) {
    auto* source = new Source{.fire = std::move(fire)};
    source->uv.handle.data = source;
    return source;
  }

  template <typename UvHandle>
  static Source& of(UvHandle* handle) {
    return *static_cast<Source*>(handle->data);
  }

  void close() {
    if (uv_is_closing(&uv.handle) == 0) uv_close(&uv.handle, [](uv_handle_t* closed) { delete &of(closed); });
  }
};

class EventLoop::Thread {
 public:
  Thread() {
    if (const int error = uv_loop_init(&loop_)) throw std::runtime_error(uv_strerror(error));
    task_signal_ = Source::create([this] { run_waiting_tasks(); });
    uv_async_init(&loop_, &task_signal_->uv.async, [](uv_async_t* handle) { Source::of(handle).fire(); });
    thread_ = std::thread([this] { uv_run(&loop_, UV_RUN_DEFAULT); });
  }

  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;

  ~Thread() {
    call([](uv_loop_t* loop) {
      uv_walk(loop, [](uv_handle_t* handle, void*) { Source::of(handle).close(); }, nullptr);
    });
    thread_.join();
    uv_loop_close(&loop_);
  }

  /// Runs `work` on the loop's thread, the only one that may touch libuv, and waits for it.
  void call(std::function<void(uv_loop_t*)> work) {
    Task task(std::move(work));
    std::future<void> done = task.get_future();
    {
      const std::scoped_lock lock(mutex_);
      tasks_.push_back(std::move(task));
      uv_async_send(&task_signal_->uv.async);
    }
    done.get();
  }

  /// `start` initialises the source's handle, starts it and returns libuv's status.
  Subscription subscribe(Callback callback, const std::function<int(uv_loop_t*, uv_any_handle&)>& start) {
    Source* source = Source::create(std::move(callback));
    int status = 0;
    call([&](uv_loop_t* loop) { status = start(loop, source->uv); });
    Subscription subscription(source, [this](Source* ended) { call([&](uv_loop_t*) { ended->close(); }); });
    return status == 0 ? subscription : nullptr;
  }

 private:
  using Task = std::packaged_task<void(uv_loop_t*)>;

  void run_waiting_tasks() {
    std::unique_lock lock(mutex_);
    std::vector<Task> tasks = std::exchange(tasks_, {});
    lock.unlock();
    for (Task& task : tasks) task(&loop_);
  }

  uv_loop_t loop_{};
  Source* task_signal_;
  std::mutex mutex_;
  std::vector<Task> tasks_;
  std::thread thread_;
};

EventLoop::EventLoop() : thread_(std::make_unique<Thread>()) {}

EventLoop::~EventLoop() = default;

EventLoop::Subscription EventLoop::watch_folder(const Path& folder, Callback changed) {
  return thread_->subscribe(std::move(changed), [&](uv_loop_t* loop, uv_any_handle& uv) {
    const auto on_change = [](uv_fs_event_t* watch, const char*, int, int) { Source::of(watch).fire(); };
    uv_fs_event_init(loop, &uv.fs_event);
    return uv_fs_event_start(&uv.fs_event, on_change, folder.c_str(), 0);
  });
}

EventLoop::Subscription EventLoop::on_signal(int signal, Callback received) {
  return thread_->subscribe(std::move(received), [&](uv_loop_t* loop, uv_any_handle& uv) {
    uv_signal_init(loop, &uv.signal);
    return uv_signal_start(&uv.signal, [](uv_signal_t* handle, int) { Source::of(handle).fire(); }, signal);
  });
}

EventLoop::Subscription EventLoop::on_stdin_closed(Callback closed) {
  if (uv_guess_handle(0) != UV_NAMED_PIPE) return nullptr;
  return thread_->subscribe(std::move(closed), [](uv_loop_t* loop, uv_any_handle& uv) {
    const auto provide_buffer = [](uv_handle_t*, std::size_t, uv_buf_t* buffer) {
      static std::array<char, 256> discarded;
      *buffer = uv_buf_init(discarded.data(), discarded.size());
    };
    const auto on_read = [](uv_stream_t* pipe, ssize_t count, const uv_buf_t*) {
      if (count < 0) Source::of(pipe).fire();
    };
    uv_pipe_init(loop, &uv.pipe, 0);
    const int status = uv_pipe_open(&uv.pipe, 0);
    return status != 0 ? status : uv_read_start(&uv.stream, provide_buffer, on_read);
  });
}

}  // namespace wi
