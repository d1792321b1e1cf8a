from django.core.files.storage import FileSystemStorage


class UndeletingStorage(FileSystemStorage):
    """Keeps the file of a deleted image or document, whose row comes back with the next restore."""

    def delete(self, name: str) -> None:
        pass
