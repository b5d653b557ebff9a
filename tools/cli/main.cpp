#include "cli/program.hpp"

int main(int argc, char** argv) {
  return levelsmith::cli::run_program(argc, argv);
}
