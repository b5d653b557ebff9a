#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "output/pictures/picture.hpp"

struct st_gif;

namespace levelsmith {

/// Writes a looping GIF. It does not dither, which suits flat artwork and keeps the frames' differences
/// small.
class GifEncoder {
 public:
  /// The palette is drawn from the samples, which have the size of every frame.
  explicit GifEncoder(std::span<const Bitmap> samples);
  GifEncoder(const GifEncoder&) = delete;
  GifEncoder& operator=(const GifEncoder&) = delete;
  ~GifEncoder();

  void add_frame(const Bitmap& frame, int centiseconds);
  /// The file's bytes. No frame may follow.
  std::string finish();

 private:
  std::uint8_t nearest_entry(std::uint32_t pixel);

  std::vector<std::uint32_t> palette_;
  std::unordered_map<std::uint32_t, std::uint8_t> nearest_;
  /// The last frame, and its palette entries: most pixels do not change.
  std::vector<std::uint32_t> pixels_;
  std::vector<std::uint8_t> entries_;
  std::string bytes_;
  st_gif* gif_ = nullptr;
};

}  // namespace levelsmith
