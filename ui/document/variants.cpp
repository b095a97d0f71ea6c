#include "ui/document/variants.hpp"

#include <format>
#include <set>
#include <utility>

namespace throng::gui {

Variants::Variants(Document& document) : document_(document), entries_(1) {
    connect(&document, &Document::committed, this, &Variants::changed);
}

const Scenario& Variants::scenario(int index) const {
    return index == current_ ? *document_.settled() : *entries_[index].scenario;
}

bool Variants::isModified(int index) const {
    if (index == current_) return document_.isModified();
    return !entries_[index].steps || !entries_[index].steps->isClean();
}

void Variants::duplicate() {
    std::set<std::string> taken;
    for (int i = 0; i < count(); ++i) taken.insert(scenario(i).name);
    Scenario copy = scenario(current_);
    for (int number = count() + 1; taken.contains(copy.name); ++number)
        copy.name = std::format("Variant {}", number);
    entries_.push_back(
        {std::make_shared<Scenario>(std::move(copy)), {}, document_.selectedItems(), document_.level()});
    choose(count() - 1);
}

void Variants::choose(int index) {
    if (index == current_) return;
    entries_[current_] = document_.park();
    show(index);
}

void Variants::closeCurrent() {
    if (count() == 1) return;
    entries_.erase(entries_.begin() + current_);
    show(std::min(current_, count() - 1));
}

void Variants::show(int index) {
    current_ = index;
    document_.resume(std::exchange(entries_[index], {}));
}

}  // namespace throng::gui
