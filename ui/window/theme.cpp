#include "ui/window/theme.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QSettings>
#include <QStyleHints>

#include "ui/panels/actions.hpp"
#include "ui/render/palette.hpp"

namespace throng::gui {
namespace {

// Made here, since on X11 without a desktop theme Qt has no dark palette to ask for.
QPalette paletteFor(bool dark) {
    const render::Palette& figure = dark ? render::kDarkPalette : render::kLightPalette;
    QPalette palette(QColor(dark ? 0x383d45 : 0xf6f7f9), QColor(dark ? 0x2a2e35 : 0xf0f2f4));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, QColor(figure.ink));
        palette.setColor(QPalette::Disabled, role, QColor(dark ? 0x767e89 : 0x979ea7));
    }
    for (const auto role : {QPalette::Base, QPalette::ToolTipBase})
        palette.setColor(role, QColor(dark ? 0x40464f : 0xffffff));
    for (const auto role : {QPalette::Highlight, QPalette::Accent, QPalette::Link})
        palette.setColor(role, QColor(render::kAccent));
    palette.setColor(QPalette::Disabled, QPalette::Highlight, QColor(figure.faintInk));
    palette.setColor(QPalette::PlaceholderText, QColor(figure.faintInk));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    return palette;
}

QString chosenTheme() {
    return QSettings().value("theme", "System").toString();
}

void applyTheme() {
    const bool systemIsDark = QApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark;
    QApplication::setPalette(
        paletteFor(chosenTheme() == "Dark" || (chosenTheme() == "System" && systemIsDark)));
}

}  // namespace

void addThemeMenu(QMenu& menu) {
    QMenu* themes = menu.addMenu("&Theme");
    auto* group = new QActionGroup(themes);
    for (const QString name : {"System", "Light", "Dark"}) {
        QAction* action = group->addAction(makeAction(themes, {'&' + name}, [name] {
            QSettings().setValue("theme", name);
            applyTheme();
        }));
        action->setCheckable(true);
        action->setChecked(name == chosenTheme());
    }
    themes->addActions(group->actions());
    QObject::connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, themes, applyTheme);
    applyTheme();
}

}  // namespace throng::gui
