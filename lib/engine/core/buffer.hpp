#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace levelsmith {

/// Asks for huge pages under a large block, which spares the searches most of their TLB misses.
void prefer_huge_pages(void* block, std::size_t bytes);

/// An array of plain values for the searches. Unlike a vector it leaves new elements unwritten, and grows by
/// `realloc`, which remaps a large block: memory use follows the size, with no second copy while it grows.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept { *this = std::move(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    items_ = std::move(other.items_);
    size_ = std::exchange(other.size_, 0);
    capacity_ = std::exchange(other.capacity_, 0);
    return *this;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T* data() { return items_.get(); }
  [[nodiscard]] const T* data() const { return items_.get(); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size_; }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }

  void resize(std::size_t size) {
    reserve(size);
    size_ = size;
  }

  void assign(std::size_t size, const T& value) {
    resize(size);
    std::fill_n(data(), size, value);
  }

  void push_back(const T& value) {
    reserve(size_ + 1);
    data()[size_++] = value;
  }

  void append(std::span<const T> values) {
    resize(size_ + values.size());
    std::copy(values.begin(), values.end(), data() + size_ - values.size());
  }

  void reserve(std::size_t capacity) {
    if (capacity > capacity_) [[unlikely]]
      grow(std::max(capacity, 2 * capacity_));
  }

 private:
  // NOLINTBEGIN(cppcoreguidelines-no-malloc, cppcoreguidelines-owning-memory): only malloc's blocks can be
  // remapped
  struct Free {
    void operator()(T* items) const { std::free(items); }
  };

  [[gnu::noinline]] void grow(std::size_t capacity) {
    T* const old = items_.release();
    T* const grown = static_cast<T*>(std::realloc(old, capacity * sizeof(T)));
    items_.reset(grown != nullptr ? grown : old);
    if (grown == nullptr) throw std::bad_alloc();
    capacity_ = capacity;
    prefer_huge_pages(grown, capacity * sizeof(T));
  }
  // NOLINTEND(cppcoreguidelines-no-malloc, cppcoreguidelines-owning-memory)

  std::unique_ptr<T, Free> items_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace levelsmith
