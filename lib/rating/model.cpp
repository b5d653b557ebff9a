#include "rating/model.hpp"

namespace levelsmith {

const Model& Model::standard() {
  static const Model model{"1"};
  return model;
}

}  // namespace levelsmith
