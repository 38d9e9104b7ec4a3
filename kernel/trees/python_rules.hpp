// Reads a ramita.grow.rules.Rules.
#pragma once

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <string>

#include "common/python.hpp"
#include "trees/rules.hpp"

namespace ramita {

inline Rules rules_from(nb::handle source) {
  Rules rules;
  const auto criterion = nb::cast<std::string>(source.attr("criterion"));
  if (criterion == "entropy") rules.criterion = Criterion::entropy;
  if (criterion == "gain_ratio") rules.criterion = Criterion::gain_ratio;
  if (criterion == "purity") rules.criterion = Criterion::purity;
  const auto read = [&]<class T>(const char* name, T& field) {
    if (const nb::object value = source.attr(name); !value.is_none()) field = nb::cast<T>(value);
  };
  read("multiway", rules.multiway);
  read("max_depth", rules.max_depth);
  read("max_leaves", rules.max_leaves);
  read("min_split_rows", rules.min_split_rows);
  read("min_leaf_rows", rules.min_leaf_rows);
  read("min_leaf_weight", rules.min_leaf_weight);
  read("min_gain", rules.min_gain);
  read("category_charge", rules.category_charge);
  read("exact_categories", rules.exact_categories);
  read("columns_tried", rules.columns_tried);
  read("threshold_charge", rules.threshold_charge);
  read("lone_charge", rules.lone_charge);
  read("row_weight", rules.row_weight);
  read("directions", rules.directions);
  read("gain_factors", rules.gain_factors);
  read("seed", rules.seed);
  return rules;
}

}  // namespace ramita
