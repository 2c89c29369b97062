# To bring the page up to date: build/tests/ptx/ptx-manual > docs/ptx-forms.md
"$BUILD/tests/ptx/ptx-manual" | diff - "$SOURCE/docs/ptx-forms.md"
