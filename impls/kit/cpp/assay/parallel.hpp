// Sharing work among the threads that a case allows.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <span>
#include <vector>

namespace assay {

// Consecutive parts of `size` items; the last may be shorter.
template <typename T>
std::vector<std::span<T>> split(std::span<T> items, std::size_t size) {
    std::vector<std::span<T>> parts;
    for (std::size_t start = 0; start < items.size(); start += size) {
        parts.push_back(items.subspan(start, std::min(size, items.size() - start)));
    }
    return parts;
}

// Calls work(item, thread) for each item below `count`. The caller is thread 0. An exception is
// passed on once all threads have stopped.
template <typename Work>
void parallel_for(std::size_t count, std::size_t threads, const Work& work) {
    std::atomic<std::size_t> next = 0;
    const auto drain = [&](std::size_t thread) {
        for (std::size_t item = next++; item < count; item = next++) {
            work(item, thread);
        }
    };
    std::vector<std::future<void>> others;
    for (std::size_t thread = 1; thread < std::min(threads, count); ++thread) {
        others.push_back(std::async(std::launch::async, drain, thread));
    }
    drain(0);
    for (auto& other : others) {
        other.get();
    }
}

}  // namespace assay
