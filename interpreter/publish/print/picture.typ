// A picture in, a page of it out: a trial of whether it can be read.
#image(read(sys.inputs.file, encoding: none))
