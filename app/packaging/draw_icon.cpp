// draw_icon FILE PIXELS writes the program's icon in the format that the file's ending names.
#include <QCoreApplication>
#include <QImage>

#include "ui/controls/icons.hpp"

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const QStringList words = QCoreApplication::arguments();
    return descent::programPicture(words.value(2).toInt()).save(words.value(1)) ? 0 : 1;
}
