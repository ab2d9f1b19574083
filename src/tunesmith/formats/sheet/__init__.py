"""Lead sheets, engraved by Verovio from our MusicXML."""
